<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="birds" label="Birds &amp; more" language="en" email="a@example.org" license="CC0" version="2">
    <LexicalEntry id="birds-fowl-n">
      <Lemma writtenForm="fowl" partOfSpeech="n"/>
      <Sense id="birds-fowl-1" synset="birds-1-n"/>
    </LexicalEntry>
    <LexicalEntry id="birds-bird-n">
      <Lemma writtenForm="bird" partOfSpeech="n">
        <Pronunciation variety="GB">bɜːd</Pronunciation>
        <Tag category="register">plain</Tag>
      </Lemma>
      <Sense id="birds-bird__1.05.00.." synset="birds-1-n"><Count>3</Count><Count>4</Count></Sense>
    </LexicalEntry>
    <LexicalEntry id="birds-goose-n">
      <Lemma writtenForm="goose" partOfSpeech="n"/>
      <Form writtenForm="geese"/>
      <Sense id="birds-goose-1" synset="birds-2-n" dc:identifier="goose%1:05:00::">
        <Example>a goose &lt;hissed&gt;</Example>
      </Sense>
      <Sense id="birds-goose-2" synset="birds-3-n"/>
    </LexicalEntry>
    <LexicalEntry id="birds-flier-n">
      <Lemma writtenForm="flier" partOfSpeech="n"/>
      <Sense id="birds-flier-1" synset="birds-2-n">
        <SenseRelation relType="derivation" target="birds-fly-1"/>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="birds-fly-v">
      <Lemma writtenForm="fly" partOfSpeech="v"/>
      <Sense id="birds-fly-1" synset="birds-4-v" subcat="intransitive">
        <SenseRelation relType="derivation" target="birds-flier-1"/>
      </Sense>
    </LexicalEntry>
    <Synset id="birds-1-n" ili="i1" partOfSpeech="n" lexfile="noun.animal" members="birds-bird-n birds-fowl-n">
      <Definition>
        an animal with feathers
      </Definition>
      <SynsetRelation relType="hyponym" target="birds-2-n"/>
      <SynsetRelation relType="other" dc:type="ability_verb" target="birds-4-v"/>
      <Example>the "bird" sang</Example>
    </Synset>
    <Synset id="birds-2-n" ili="i2" partOfSpeech="n" members="birds-goose-1 birds-flier-1">
      <Definition>a large water bird</Definition>
      <SynsetRelation relType="hypernym" target="birds-1-n"/>
    </Synset>
    <Synset id="birds-3-n" ili="in" partOfSpeech="n">
      <Definition>a silly person</Definition>
      <ILIDefinition>a person who acts foolishly</ILIDefinition>
    </Synset>
    <Synset id="birds-4-v" ili="" partOfSpeech="v"/>
    <Synset id="birds-5-n" ili="" partOfSpeech="n"/>
    <SyntacticBehaviour id="intransitive" subcategorizationFrame="Something ----s"/>
  </Lexicon>
</LexicalResource>
