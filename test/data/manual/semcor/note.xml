<contextfile concordance="manual">
<context filename="note">
<s snum="1">
<wf cmd="ignore" pos="DT">A</wf>
<wf cmd="done" pos="NN" lemma="dog" wnsn="1" lexsn="1:05:00::">dog</wf>
<wf cmd="tag" pos="VBD">barked</wf>
<punc>.</punc>
</s>
</context>
</contextfile>
