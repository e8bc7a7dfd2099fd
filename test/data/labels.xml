<?xml version="1.0" encoding="UTF-8"?>
<!-- Usage labels as Open English Wordnet gives them, on words that no built-in list can know. -->
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="labels" label="Usage labels" language="en" email="a@example.org" license="CC0" version="1">
    <LexicalEntry id="labels-dirty_word"><Lemma writtenForm="dirty word" partOfSpeech="n"/>
      <Sense id="labels-dirty_word-1" synset="labels-1-n"/></LexicalEntry>
    <LexicalEntry id="labels-obscenity"><Lemma writtenForm="obscenity" partOfSpeech="n"/>
      <Sense id="labels-obscenity-1" synset="labels-1-n"/></LexicalEntry>
    <LexicalEntry id="labels-depreciation"><Lemma writtenForm="depreciation" partOfSpeech="n"/>
      <Sense id="labels-depreciation-2" synset="labels-2-n"/></LexicalEntry>
    <LexicalEntry id="labels-derogation"><Lemma writtenForm="derogation" partOfSpeech="n"/>
      <Sense id="labels-derogation-2" synset="labels-2-n"/></LexicalEntry>
    <LexicalEntry id="labels-argot"><Lemma writtenForm="argot" partOfSpeech="n"/>
      <Sense id="labels-argot-3" synset="labels-3-n"/></LexicalEntry>
    <LexicalEntry id="labels-slang"><Lemma writtenForm="slang" partOfSpeech="n"/>
      <Sense id="labels-slang-3" synset="labels-3-n"/></LexicalEntry>
    <LexicalEntry id="labels-aspersion"><Lemma writtenForm="aspersion" partOfSpeech="n"/>
      <Sense id="labels-aspersion-4" synset="labels-4-n"/></LexicalEntry>
    <LexicalEntry id="labels-slur"><Lemma writtenForm="slur" partOfSpeech="n"/>
      <Sense id="labels-slur-4" synset="labels-4-n"/></LexicalEntry>
    <LexicalEntry id="labels-zorble"><Lemma writtenForm="zorble" partOfSpeech="n"/><Form writtenForm="zorblen"/>
      <Sense id="labels-zorble-5" synset="labels-5-n"/></LexicalEntry>
    <LexicalEntry id="labels-blarg"><Lemma writtenForm="blarg" partOfSpeech="n"/>
      <Sense id="labels-blarg-5" synset="labels-5-n"/><Sense id="labels-blarg-6" synset="labels-6-n"/><Sense id="labels-blarg-7" synset="labels-7-n"/></LexicalEntry>
    <LexicalEntry id="labels-paddle"><Lemma writtenForm="paddle" partOfSpeech="n"/>
      <Sense id="labels-paddle-6" synset="labels-6-n"/></LexicalEntry>
    <LexicalEntry id="labels-oar"><Lemma writtenForm="oar" partOfSpeech="n"/>
      <Sense id="labels-oar-6" synset="labels-6-n"/></LexicalEntry>
    <LexicalEntry id="labels-scoop"><Lemma writtenForm="scoop" partOfSpeech="n"/>
      <Sense id="labels-scoop-8" synset="labels-8-n"/><Sense id="labels-scoop-9" synset="labels-9-n"/><Sense id="labels-scoop-10" synset="labels-10-n"/></LexicalEntry>
    <LexicalEntry id="labels-trowel"><Lemma writtenForm="trowel" partOfSpeech="n"/>
      <Sense id="labels-trowel-8" synset="labels-8-n"/></LexicalEntry>
    <LexicalEntry id="labels-ladle"><Lemma writtenForm="ladle" partOfSpeech="n"/>
      <Sense id="labels-ladle-9" synset="labels-9-n"/></LexicalEntry>
    <LexicalEntry id="labels-grunk"><Lemma writtenForm="grunk" partOfSpeech="n"/>
      <Sense id="labels-grunk-10" synset="labels-10-n"/></LexicalEntry>
    <LexicalEntry id="labels-grunker"><Lemma writtenForm="grunker" partOfSpeech="n"/>
      <Sense id="labels-grunker-10" synset="labels-10-n"/></LexicalEntry>
    <LexicalEntry id="labels-teacher"><Lemma writtenForm="teacher" partOfSpeech="n"/>
      <Sense id="labels-teacher-11" synset="labels-11-n"/></LexicalEntry>
    <LexicalEntry id="labels-instructor"><Lemma writtenForm="instructor" partOfSpeech="n"/>
      <Sense id="labels-instructor-11" synset="labels-11-n"/></LexicalEntry>
    <LexicalEntry id="labels-chalkie"><Lemma writtenForm="chalkie" partOfSpeech="n"/>
      <Sense id="labels-chalkie-11" synset="labels-11-n"/></LexicalEntry>
    <LexicalEntry id="labels-school"><Lemma writtenForm="school" partOfSpeech="n"/>
      <Sense id="labels-school-12" synset="labels-12-n"/></LexicalEntry>
    <LexicalEntry id="labels-pupil"><Lemma writtenForm="pupil" partOfSpeech="n"/>
      <Sense id="labels-pupil-13" synset="labels-13-n"/></LexicalEntry>
    <LexicalEntry id="labels-potato"><Lemma writtenForm="potato" partOfSpeech="n"/>
      <Sense id="labels-potato-14" synset="labels-14-n"/></LexicalEntry>
    <LexicalEntry id="labels-tuber"><Lemma writtenForm="tuber" partOfSpeech="n"/>
      <Sense id="labels-tuber-14" synset="labels-14-n"/></LexicalEntry>
    <LexicalEntry id="labels-spudgy"><Lemma writtenForm="spudgy" partOfSpeech="n"/>
      <Sense id="labels-spudgy-14" synset="labels-14-n"><SenseRelation relType="exemplifies" target="labels-slang-3"/></Sense></LexicalEntry>
    <LexicalEntry id="labels-lame"><Lemma writtenForm="lame" partOfSpeech="n"/>
      <Sense id="labels-lame-15" synset="labels-15-n"/></LexicalEntry>
    <LexicalEntry id="labels-halt"><Lemma writtenForm="halt" partOfSpeech="n"/>
      <Sense id="labels-halt-15" synset="labels-15-n"/></LexicalEntry>
    <LexicalEntry id="labels-hobbly"><Lemma writtenForm="hobbly" partOfSpeech="n"/>
      <Sense id="labels-hobbly-15" synset="labels-15-n"><SenseRelation relType="exemplifies" target="labels-slur-4"/></Sense></LexicalEntry>
    <LexicalEntry id="labels-cash"><Lemma writtenForm="cash" partOfSpeech="n"/>
      <Sense id="labels-cash-16" synset="labels-16-n"/></LexicalEntry>
    <LexicalEntry id="labels-dosh"><Lemma writtenForm="dosh" partOfSpeech="n"/>
      <Sense id="labels-dosh-16" synset="labels-16-n"/></LexicalEntry>
    <LexicalEntry id="labels-foxglove"><Lemma writtenForm="foxglove" partOfSpeech="n"/>
      <Sense id="labels-foxglove-17" synset="labels-17-n"/></LexicalEntry>
    <LexicalEntry id="labels-zorble_weed"><Lemma writtenForm="zorble weed" partOfSpeech="n"/>
      <Sense id="labels-zorble_weed-17" synset="labels-17-n"/></LexicalEntry>
    <LexicalEntry id="labels-mess"><Lemma writtenForm="mess" partOfSpeech="n"/>
      <Sense id="labels-mess-18" synset="labels-18-n"/></LexicalEntry>
    <LexicalEntry id="labels-frob"><Lemma writtenForm="frob" partOfSpeech="n"/>
      <Sense id="labels-frob-18" synset="labels-18-n"/></LexicalEntry>
    <LexicalEntry id="labels-lineman"><Lemma writtenForm="lineman" partOfSpeech="n"/>
      <Sense id="labels-lineman-19" synset="labels-19-n"/></LexicalEntry>
    <LexicalEntry id="labels-blocker"><Lemma writtenForm="blocker" partOfSpeech="n"/>
      <Sense id="labels-blocker-19" synset="labels-19-n"/></LexicalEntry>
    <Synset id="labels-1-n" ili="" partOfSpeech="n"><Definition>an indecent expression</Definition></Synset>
    <Synset id="labels-2-n" ili="" partOfSpeech="n"><Definition>a belittling remark</Definition></Synset>
    <Synset id="labels-3-n" ili="" partOfSpeech="n"><Definition>the speech of a group</Definition></Synset>
    <Synset id="labels-4-n" ili="" partOfSpeech="n"><Definition>a hurtful remark</Definition></Synset>
    <Synset id="labels-5-n" ili="" partOfSpeech="n"><Definition>a private part</Definition>
      <SynsetRelation relType="exemplifies" target="labels-1-n"/></Synset>
    <Synset id="labels-6-n" ili="" partOfSpeech="n"><Definition>a pole for rowing</Definition></Synset>
    <Synset id="labels-7-n" ili="" partOfSpeech="n"><Definition>a rude noise</Definition>
      <SynsetRelation relType="exemplifies" target="labels-1-n"/></Synset>
    <Synset id="labels-8-n" ili="" partOfSpeech="n"><Definition>a small digging tool</Definition></Synset>
    <Synset id="labels-9-n" ili="" partOfSpeech="n"><Definition>a deep spoon</Definition></Synset>
    <Synset id="labels-10-n" ili="" partOfSpeech="n"><Definition>(ethnic slur) offensive term for a giant</Definition></Synset>
    <Synset id="labels-11-n" ili="" partOfSpeech="n"><Definition>one who gives lessons</Definition>
      <SynsetRelation relType="exemplifies" target="labels-2-n"/></Synset>
    <Synset id="labels-12-n" ili="" partOfSpeech="n"><Definition>a place with a teacher or an instructor</Definition></Synset>
    <Synset id="labels-13-n" ili="" partOfSpeech="n"><Definition>one who learns from a teacher or an instructor</Definition></Synset>
    <Synset id="labels-14-n" ili="" partOfSpeech="n"><Definition>an edible root</Definition></Synset>
    <Synset id="labels-15-n" ili="" partOfSpeech="n"><Definition>unable to walk well</Definition></Synset>
    <Synset id="labels-16-n" ili="" partOfSpeech="n"><Definition>money in hand</Definition>
      <SynsetRelation relType="exemplifies" target="labels-3-n"/></Synset>
    <Synset id="labels-17-n" ili="" partOfSpeech="n"><Definition>a tall flower</Definition></Synset>
    <Synset id="labels-18-n" ili="" partOfSpeech="n"><Definition>(vulgar, colloquial) a bad state</Definition></Synset>
    <Synset id="labels-19-n" ili="" partOfSpeech="n"><Definition>(football) an offensive player</Definition></Synset>
  </Lexicon>
</LexicalResource>
