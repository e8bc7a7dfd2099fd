<contextfile concordance="tiny">
<context filename="one" paras="yes">
<p pnum="1"><s snum="1">
<wf cmd="ignore" pos="DT">The</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="2" lexsn="1:14:00::">bank</wf>
<wf cmd="done" pos="VB" ot="notag">lent</wf>
<wf cmd="done" pos="NN" lemma="money" wnsn="1" lexsn="1:21:00::">money</wf>
<punc>.</punc>
</s></p>
</context>
</contextfile>
