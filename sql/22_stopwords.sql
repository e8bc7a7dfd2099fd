
-- Stop words: the built-in ones, with the user's changes on top.

CREATE VIEW lexsem._builtin_stopwords (language, word) AS
    SELECT 'en', regexp_split_to_table(
        'a an the this that these those each every either neither some any no all both such '
        'another other own same few more most much many '
        'i me my mine myself we us our ours ourselves you your yours yourself yourselves '
        'he him his himself she her hers herself it its itself they them their theirs themselves '
        'who whom whose which what whatever whoever when where why how here there then '
        'am is are was were be been being have has had having do does did doing '
        'can cannot could may might must shall should will would '
        'about above across after against along among around at before behind below between '
        'by down during for from in into of off on onto out over per since through to toward '
        'towards under until up upon via with within without '
        'and or nor but if as because although though while whether unless than so yet '
        'not only also too very just again once etc '
        'i''m i''ve i''d i''ll you''re you''ve you''d you''ll he''s he''d he''ll she''s she''d '
        'she''ll it''s it''ll we''re we''ve we''d we''ll they''re they''ve they''d they''ll '
        'that''s there''s what''s who''s isn''t aren''t wasn''t weren''t hasn''t haven''t hadn''t '
        'doesn''t don''t didn''t can''t couldn''t won''t wouldn''t shouldn''t mustn''t s t', ' ')
    UNION ALL
    SELECT 'hi', regexp_split_to_table(
        'का की के को ने से में पर तक लिए द्वारा और या तथा एवं लेकिन परंतु कि तो भी ही न नहीं '
        'है हैं हूँ हो था थी थे थीं हुआ हुई हुए होता होती होते रहा रही रहे गया गई गए '
        'मैं हम तू तुम आप यह ये वह वे इस उस इन उन इसे उसे मेरा मेरी मेरे हमारा हमारी हमारे '
        'इसका इसकी इसके उसका उसकी उसके उनका उनकी उनके अपना अपनी अपने '
        'जो जिस जिसे जिसका जिसकी जिसके जिसमें जिससे कोई किसी कुछ क्या कौन '
        'जब तब यहाँ वहाँ जहाँ एक वाला वाली वाले आदि', ' ');

CREATE TABLE lexsem.stopword_changes (
    language text COLLATE "C" NOT NULL,
    word text COLLATE "C" NOT NULL,
    removed boolean NOT NULL DEFAULT false,
    PRIMARY KEY (language, word)
);
COMMENT ON TABLE lexsem.stopword_changes IS 'Where edits to lexsem.stopwords are kept.';

CREATE VIEW lexsem.stopwords AS
    SELECT language, word FROM lexsem.stopword_changes WHERE NOT removed
    UNION ALL
    SELECT language, word FROM lexsem._builtin_stopwords
    WHERE (language, word) NOT IN (SELECT language, word FROM lexsem.stopword_changes);
ALTER VIEW lexsem.stopwords ALTER language SET DEFAULT 'en';
COMMENT ON VIEW lexsem.stopwords IS 'The words that are no evidence, by language.  It can be edited.';

CREATE FUNCTION lexsem._edit_stopword() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        DELETE FROM lexsem.stopword_changes WHERE (language, word) = (OLD.language, OLD.word);
        INSERT INTO lexsem.stopword_changes
            SELECT language, word, true FROM lexsem._builtin_stopwords
            WHERE (language, word) = (OLD.language, OLD.word);
    END IF;
    IF TG_OP = 'DELETE' THEN
        RETURN OLD;
    END IF;
    INSERT INTO lexsem.stopword_changes VALUES (NEW.language, NEW.word)
        ON CONFLICT (language, word) DO UPDATE SET removed = false;
    RETURN NEW;
END
$$;
REVOKE ALL ON FUNCTION lexsem._edit_stopword FROM PUBLIC;
CREATE TRIGGER edit INSTEAD OF INSERT OR UPDATE OR DELETE ON lexsem.stopwords
    FOR EACH ROW EXECUTE FUNCTION lexsem._edit_stopword();
