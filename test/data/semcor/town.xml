<contextfile concordance="tiny">
<context filename="town" paras="yes">
<p pnum="1">
<s snum="1">
<wf cmd="ignore" pos="DT">The</wf>
<wf cmd="tag" pos="JJ">central</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="1" lexsn="1:14:00::">bank</wf>
<wf cmd="done" pos="VBZ" ot="notag">has</wf>
<wf cmd="tag" pos="VB">kept</wf>
<wf cmd="ignore" pos="PRP$">my</wf>
<wf cmd="done" pos="NN" lemma="money" wnsn="1" lexsn="1:21:00::">money</wf>
<punc>.</punc>
</s>
<s snum="2">
<wf cmd="tag" pos="NNP">Ann</wf>
<wf cmd="ignore" pos="POS">'s</wf>
<wf cmd="tag" pos="JJ">central</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="1" lexsn="1:14:00::">bank</wf>
<wf cmd="tag" pos="VB">sells</wf>
<wf cmd="done" pos="NN" lemma="ice_cream" wnsn="1" lexsn="1:13:00::">ice_cream</wf>
<punc>.</punc>
</s>
<s snum="3">
<wf cmd="ignore" pos="PRP">I</wf>
<wf cmd="tag" pos="VB">oiled</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="done" pos="NN" lemma="saw" wnsn="1" lexsn="1:06:00::">saw</wf>
<wf cmd="ignore" pos="CC">and</wf>
<wf cmd="ignore" pos="DT">a</wf>
<wf cmd="done" pos="NN" lemma="widget" wnsn="1" lexsn="1:06:00::">widget</wf>
<punc>.</punc>
</s>
</p>
</context>
</contextfile>
