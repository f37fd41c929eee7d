"""T5 for real; Marian and M2M100 on tiny models, trained here to translate two sentences."""

import json

import pytest
import sentencepiece

from dictate import Context, DictateError, Engine

PAIRS = {
    ("de", "the cat sleeps"): "die katze schläft",
    ("de", "the dog runs"): "der hund läuft",
    ("fr", "the cat sleeps"): "le chat dort",
    ("fr", "the dog runs"): "le chien court",
}
SIZES = {
    "d_model": 32,
    "dropout": 0.0,
    "max_position_embeddings": 64,
    **{f"{side}_layers": 1 for side in ("encoder", "decoder")},
    **{f"{side}_ffn_dim": 64 for side in ("encoder", "decoder")},
    **{f"{side}_attention_heads": 2 for side in ("encoder", "decoder")},
}


def word_pieces(folder, first, last=()):
    lines = [text for (_, source), target in PAIRS.items() for text in (source, target)]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_prefix=folder / "pieces",
        model_type="word",
        hard_vocab_limit=False,
        minloglevel=2,
    )
    words = sorted({f"▁{word}" for line in lines for word in line.split()})
    vocabulary = {piece: index for index, piece in enumerate([*first, *words, *last])}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    return str(folder / "pieces.model"), str(folder / "vocab.json")


def marian(folder):
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    pieces, vocabulary = word_pieces(folder, ["</s>", "<unk>", ">>deu<<", ">>fr<<"], ["<pad>"])
    tokenizer = MarianTokenizer(pieces, pieces, vocabulary)
    pad = tokenizer.pad_token_id
    ids = {"pad_token_id": pad, "decoder_start_token_id": pad, "eos_token_id": 0}
    model = MarianMTModel(MarianConfig(vocab_size=pad + 1, scale_embedding=True, **ids, **SIZES))
    # Real Marian models start from a zero vector, which training must leave alone.
    model.get_input_embeddings().weight.register_hook(
        lambda g: g.index_fill(0, g.new([pad]).long(), 0)
    )
    tokens = {"de": ">>deu<<", "fr": ">>fr<<"}
    return model, tokenizer, lambda to, text: f"{tokens[to]} {text}"


def m2m100(folder):
    from transformers import M2M100Config, M2M100ForConditionalGeneration, M2M100Tokenizer

    pieces, vocabulary = word_pieces(folder, ["<s>", "<pad>", "</s>", "<unk>"])
    tokenizer = M2M100Tokenizer(vocabulary, pieces, src_lang="en", tgt_lang="de")
    size = max(tokenizer.lang_code_to_id.values()) + 1 + tokenizer.num_madeup_words
    model = M2M100ForConditionalGeneration(
        M2M100Config(vocab_size=size, encoder_layerdrop=0.0, decoder_layerdrop=0.0, **SIZES)
    )
    return model, tokenizer, lambda to, text: setattr(tokenizer, "tgt_lang", to) or text


@pytest.mark.parametrize("build", [marian, m2m100])
def test_a_checkpoint_folder_translates_as_it_was_trained_to(build, tmp_path, monkeypatch):
    import torch

    monkeypatch.setenv("DICTATE_MODELS", str(tmp_path / "models"))
    torch.manual_seed(0)
    model, tokenizer, addressed = build(tmp_path)
    examples = [
        tokenizer(addressed(to, source), text_target=target)
        for (to, source), target in PAIRS.items()
    ]
    batch = {key: torch.tensor([each[key] for each in examples]) for key in ("input_ids", "labels")}
    optimiser = torch.optim.Adam(model.parameters(), 3e-3)
    for _ in range(250):
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "checkpoint")

    engine = Engine(mt=str(tmp_path / "checkpoint"))
    assert {key: engine.prepare(Context(key[0], "en", key[1])) for key in PAIRS} == PAIRS
    continuations = engine.translator("en", "fr").continuations("the dog runs", "le")
    assert max(continuations, key=continuations.get) == " chien court"
    assert engine.translator("en", "fr").continuations("the dog runs", "le chien court")[""] > 0.5
    with pytest.raises(DictateError, match="does not translate English to Maltese"):
        engine.translator("en", "mt")


@pytest.fixture(scope="module")
def t5():
    return Engine(mt="google-t5/t5-small")


def test_blanks_and_overlong_segments_get_no_translation_and_no_score(t5):
    translator, texts = t5.translator("en-GB", "de"), ["The house is small.", " ", "word " * 500]
    assert translator.translate(texts) == ["Das Haus ist klein.", "", ""]
    pieces = translator.pieces.of_target("Das Haus ist klein.")
    scores = translator.log_probabilities(texts, [pieces] * 3)
    assert list(map(len, scores)) == [len(pieces) + 1, 0, 0]


def test_prepared_sentences_are_kept_on_disk(t5):
    context = Context("fr", "en", "The door is open.")
    assert not t5.translations(context, wait=False).best
    assert "porte" in t5.prepare(context)
    later = Engine(mt="google-t5/t5-small")
    later.translator("en", "fr")
    assert later.translations(context, wait=False) == t5.translations(context)


def test_a_pair_that_the_model_lacks_is_refused(t5):
    with pytest.raises(DictateError, match="does not translate English to Dutch"):
        t5.translator("en", "nl")
