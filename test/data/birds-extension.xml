<?xml version="1.0" encoding="UTF-8"?>
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <LexiconExtension id="farm" label="Farm birds" language="en" email="" license="CC0" version="1">
    <Extends ref="birds" version="2"/>
    <ExternalLexicalEntry id="birds-bird-n">
      <Sense id="farm-bird-1" synset="farm-1-n"/>
    </ExternalLexicalEntry>
    <ExternalLexicalEntry id="birds-goose-n">
      <ExternalSense id="birds-goose-1">
        <SenseRelation relType="masculine" target="farm-gander-1"/>
      </ExternalSense>
    </ExternalLexicalEntry>
    <LexicalEntry id="farm-gander-n">
      <Lemma writtenForm="gander" partOfSpeech="n"/>
      <Sense id="farm-gander-1" synset="birds-2-n"/>
    </LexicalEntry>
    <ExternalSynset id="birds-2-n"><Definition>a bird kept for its eggs</Definition></ExternalSynset>
    <Synset id="farm-1-n" ili="" partOfSpeech="n">
      <Definition>a hen</Definition>
      <SynsetRelation relType="hypernym" target="birds-1-n"/>
    </Synset>
  </LexiconExtension>
  <Lexicon id="uccelli" label="Uccelli" language="it" email="" license="CC0" version="1">
    <LexicalEntry id="uccelli-oca-n">
      <Lemma writtenForm="oca" partOfSpeech="n"/>
      <Sense id="uccelli-oca-1" synset="uccelli-2-n"/>
    </LexicalEntry>
    <LexicalEntry id="uccelli-volare-v">
      <Lemma writtenForm="volare" partOfSpeech="v"/>
      <Sense id="uccelli-volare-1" synset="uccelli-4-v"/>
      <SyntacticBehaviour subcategorizationFrame="Qualcosa ----"/>
    </LexicalEntry>
    <Synset id="uccelli-2-n" ili="i2" partOfSpeech="n"><Definition>un uccello acquatico</Definition></Synset>
    <Synset id="uccelli-4-v" ili="" partOfSpeech="v"/>
  </Lexicon>
</LexicalResource>
