<contextfile concordance="tiny">
<context filename="river" paras="yes">
<p pnum="1">
<s snum="1">
<wf cmd="ignore" pos="PRP">They</wf>
<wf cmd="tag" pos="VB">fished</wf>
<wf cmd="ignore" pos="IN">from</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="tag" pos="JJ">muddy</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="1" lexsn="1:17:00::">bank</wf>
<punc>.</punc>
</s>
<s snum="2">
<wf cmd="ignore" pos="DT">A</wf>
<wf cmd="tag" pos="JJ">muddy</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="1" lexsn="1:17:00::">bank</wf>
<wf cmd="tag" pos="VB">lay</wf>
<wf cmd="ignore" pos="IN">beside</wf>
<wf cmd="ignore" pos="DT">the</wf>
<wf cmd="tag" pos="NN">water</wf>
<punc>.</punc>
</s>
<s snum="3">
<wf cmd="ignore" pos="PRP">We</wf>
<wf cmd="done" pos="VB" lemma="see" wnsn="1" lexsn="2:39:00::">saw</wf>
<wf cmd="ignore" pos="DT">a</wf>
<wf cmd="done" pos="NN" lemma="goose" wnsn="1" lexsn="1:05:00::">goose</wf>
<punc>.</punc>
</s>
</p>
</context>
</contextfile>
