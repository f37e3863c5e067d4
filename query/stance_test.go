package query_test

import (
	"cmp"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"example.com/arcline/query"
	"example.com/arcline/syntax"
)

var shortFeatures = strings.NewReplacer(",", "|", "past", "Mood=Ind|Tense=Past|VerbForm=Fin", "pres", "Mood=Ind|Tense=Pres|VerbForm=Fin",
	"fut", "Mood=Ind|Tense=Fut|VerbForm=Fin", "cnd", "Mood=Cnd|VerbForm=Fin", "fin", "Tense=Past|VerbForm=Fin", "part", "VerbForm=Part",
	"inf", "VerbForm=Inf", "neg", "Polarity=Neg", "pass", "Voice=Pass")

// universalTree reads words written FORM[=LEMMA]/UPOS/HEAD/DEPREL[/FEATURES].
func universalTree(language, words string) *syntax.Sentence {
	s := &syntax.Sentence{Language: language}
	for word := range strings.FieldsSeq(words) {
		f := append(strings.Split(word, "/"), "")
		form, lemma, _ := strings.Cut(f[0], "=")
		head, _ := strconv.Atoi(f[2])
		s.Words = append(s.Words, syntax.Word{Form: form, Lemma: cmp.Or(lemma, form), UPOS: f[1], Head: head, Deprel: f[3], Feats: shortFeatures.Replace(f[4])})
	}
	return s
}

// standing gives the first triple of a verb as "plain", "not", or its modal and under.
func standing(s *syntax.Sentence, lemma string) (string, query.Triple) {
	for _, t := range query.Triples(s) {
		switch {
		case !strings.HasPrefix(t.Verb.Lemma, lemma):
		case t.Asserted:
			return "plain", t
		case t.Negated:
			return "not", t
		default:
			return t.Modal + t.Under, t
		}
	}
	return "none", query.Triple{}
}

func TestOnlyStatementsAreAsserted(t *testing.T) {
	const ann, lied = "Ann/NNP/", "lied=lie/VBD/"
	for words, want := range map[string]string{
		ann + "2/nsubj " + lied + "0/root":                                                                                  "plain",
		ann + "2/nsubj " + lied + "0/root ?/./2/punct":                                                                      "question",
		"did=do/VBD/3/aux " + ann + "3/nsubj lie/VB/0/root":                                                                 "question",
		"lie/VB/0/root to/IN/3/case " + ann + "1/obl":                                                                       "command",
		ann + "3/nsubj allegedly/RB/3/advmod " + lied + "0/root":                                                            "allegedly",
		ann + "3/nsubj almost/RB/3/advmod " + lied + "0/root":                                                               "almost",
		ann + "2/nsubj " + lied + "0/root we/PRP/4/nsubj said=say/VBD/2/parataxis":                                          "say",
		"according=accord/VBG/3/case to/IN/1/fixed us/PRP/5/obl " + ann + "5/nsubj " + lied + "0/root":                      "according to",
		ann + "3/nsubj:pass was=be/VBD/3/aux:pass accused=accuse/VBN/0/root of/IN/5/mark lying=lie/VBG/3/advcl":             "of",
		"we/PRP/2/nsubj charged=charge/VBD/0/root " + ann + "2/obj with/IN/5/mark lying=lie/VBG/2/advcl":                    "with",
		"no/DT/2/det evidence/NN/0/root that/IN/5/mark " + ann + "5/nsubj " + lied + "2/acl":                                "evidence",
		"whether/IN/3/mark " + ann + "3/nsubj " + lied + "4/csubj matters=matter/VBZ/0/root":                                "whether",
		"had=have/VBD/3/aux " + ann + "3/nsubj lied=lie/VBN/6/advcl we/PRP/6/nsubj would/MD/6/aux know/VB/0/root":           "if",
		"if/IN/3/mark we/PRP/3/nsubj ask/VBP/5/advcl " + ann + "5/nsubj lies=lie/VBZ/0/root":                                "if",
		"we/PRP/3/nsubj will/MD/3/aux go/VB/0/root when/IN/6/mark " + ann + "6/nsubj lies=lie/VBZ/3/advcl":                  "when",
		"we/PRP/2/nsubj left=leave/VBD/0/root after/IN/5/mark " + ann + "5/nsubj " + lied + "2/advcl":                       "plain",
		"we/PRP/2/nsubj know/VBP/0/root " + ann + "4/nsubj " + lied + "2/ccomp":                                             "plain",
		"we/PRP/2/nsubj know/VBP/0/root if/IN/5/mark " + ann + "5/nsubj " + lied + "2/ccomp":                                "know",
		ann + "2/nsubj managed=manage/VBD/0/root to/TO/4/mark lie/VB/2/xcomp":                                               "plain",
		ann + "3/nsubj never/RB/3/advmod managed=manage/VBD/0/root to/TO/5/mark lie/VB/3/xcomp":                             "not manage",
		"we/PRP/2/nsubj met=meet/VBD/0/root men/NN/2/obj who/WP/5/nsubj " + lied + "3/acl:relcl":                            "plain",
		"we/PRP/2/nsubj met=meet/VBD/0/root anyone/PRP/2/obj who/WP/5/nsubj " + lied + "3/acl:relcl":                        "anyone",
		"we/PRP/2/nsubj deny/VBP/0/root we/PRP/4/nsubj met/VBD/2/ccomp men/NN/4/obj who/WP/7/nsubj " + lied + "5/acl:relcl": "deny",
		"note/VB/0/root that/IN/4/mark " + ann + "4/nsubj " + lied + "1/ccomp":                                              "plain",
		"prove/VB/0/root that/IN/4/mark " + ann + "4/nsubj " + lied + "1/ccomp":                                             "prove",
		"PS/NN/0/root " + ann + "3/nsubj " + lied + "1/appos":                                                               "plain",
		"myth/NN/0/root " + ann + "3/nsubj " + lied + "1/appos":                                                             "myth",
		ann + "2/nsubj succeeded=succeed/VBD/0/root in/IN/4/mark lying=lie/VBG/2/advcl":                                     "plain",
		ann + "2/nsubj believed=believe/VBD/0/root in/IN/4/mark lying=lie/VBG/2/advcl":                                      "in",
		ann + "2/nsubj used=use/VBD/0/root radio/NN/2/obj to/TO/5/mark lie/VB/2/advcl":                                      "plain",
		ann + "2/nsubj took=take/VBD/0/root pay/NN/2/obj to/TO/5/mark lie/VB/2/advcl":                                       "to",
		ann + "2/nsubj stands=stand/VBZ/0/root to/TO/4/mark lie/VB/2/xcomp":                                                 "stand",
		"we/PRP/2/nsubj met/VBD/0/root a/DT/5/det few/JJ/5/amod men/NN/2/obj who/WP/7/nsubj " + lied + "5/acl:relcl":        "plain",
		"we/PRP/2/nsubj met/VBD/0/root few/JJ/4/amod men/NN/2/obj who/WP/6/nsubj " + lied + "4/acl:relcl":                   "few",
		ann + "2/nsubj took=take/VBD/0/root time/NN/2/obj to/TO/5/mark lie/VB/3/acl in/IN/7/case bed/NN/5/obl":              "plain",
		ann + "3/nsubj was=be/VBD/3/cop glad/JJ/0/root to/TO/5/mark lie/VB/3/advcl":                                         "plain",
		ann + "3/nsubj was=be/VBD/3/cop ready/JJ/0/root to/TO/5/mark lie/VB/3/xcomp":                                        "ready",
		ann + "4/nsubj or/CC/3/cc Bob/NNP/1/conj " + lied + "0/root":                                                        "or",
	} {
		if got, _ := standing(tree(t, words), "lie"); got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func TestWhoeverIsCalledOnIsTheDoer(t *testing.T) {
	for _, attachment := range []string{"2/xcomp", "2/advcl", "4/acl"} {
		s := tree(t, "we/PRP/2/nsubj called=call/VBD/0/root on/IN/4/case Ann/NNP/2/obl to/TO/6/mark resign/VB/"+attachment)
		if _, got := standing(s, "resign"); got.Subject == nil || got.Subject.Text != "Ann" || got.Asserted {
			t.Errorf("%s: got %+v", attachment, got)
		}
	}
}

func TestAssertedAgreesWithItsParts(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 20_000 {
		s := tangle(random)
		s.Language = []string{"en", "de", "ja", "ko", "fi"}[i%5]
		for _, triple := range query.Triples(s) {
			if triple.Asserted != (!triple.Negated && triple.Modal+triple.Under == "") {
				t.Fatalf("%+v in %+v", triple, s.Words)
			}
		}
	}
}

// In these clauses the head 9 stands for the verb, and 8/@ for the verb's own head and relation.
func TestEachLanguage(t *testing.T) {
	for code, l := range map[string]struct{ verb, clause, not, when, say, passive string }{
		"de": {"lügen", "log=lügen/VERB/8/@/past", "nicht/PART/9/advmod/neg", "wenn/SCONJ/9/mark", "sagen", "wurde=werden/AUX/9/aux:pass/past lügen/VERB/8/@/part von/ADP/5/case Bo/PROPN/9/obl:agent"},
		"nl": {"zien", "zag=zien/VERB/8/@/fin", "niet/ADV/9/advmod", "als/SCONJ/9/mark", "zeggen", "werd=worden/AUX/9/aux:pass/fin zien/VERB/8/@/part door/ADP/5/case Bo/PROPN/9/obl:agent"},
		"sv": {"se", "såg=se/VERB/8/@/past", "inte/PART/9/advmod/neg", "om/SCONJ/9/mark", "säga", "sågs=se/VERB/8/@/past,pass av/ADP/4/case Bo/PROPN/9/obl:agent"},
		"no": {"se", "så=se/VERB/8/@/past", "aldri/ADV/9/advmod", "hvis/SCONJ/9/mark", "si", "ble=bli/AUX/9/aux:pass/past se/VERB/8/@/part av/ADP/5/case Bo/PROPN/9/obl"},
		"fr": {"partir", "est=être/AUX/9/aux:tense/pres partir/VERB/8/@/part", "ne/ADV/9/advmod/neg pas/ADV/9/advmod/neg", "si/SCONJ/9/mark", "dire", "est=être/AUX/9/aux:pass/pres partir/VERB/8/@/part,pass par/ADP/5/case Bo/PROPN/9/obl:agent"},
		"es": {"ver", "ha=haber/AUX/9/aux/pres ver/VERB/8/@/part", "nunca/ADV/9/advmod", "si/SCONJ/9/mark", "decir", "fue=ser/AUX/9/aux:pass/past ver/VERB/8/@/part por/ADP/5/case Bo/PROPN/9/obl"},
		"pt": {"ver", "viu=ver/VERB/8/@/past", "não/ADV/9/advmod/neg", "se/SCONJ/9/mark", "dizer", "foi=ser/AUX/9/aux:pass/past ver/VERB/8/@/part,pass por/ADP/5/case Bo/PROPN/9/obl:agent"},
		"it": {"vedere", "ha=avere/AUX/9/aux/pres vedere/VERB/8/@/part", "non/ADV/9/advmod/PronType=Neg", "se/SCONJ/9/mark", "dire", "viene=venire/AUX/9/aux:pass/pres vedere/VERB/8/@/part da/ADP/5/case Bo/PROPN/9/obl:agent"},
		"ro": {"vedea", "a=avea/AUX/9/aux/pres vedea/VERB/8/@/part", "nu/PART/9/advmod/neg", "dacă/SCONJ/9/mark", "spune", "este=fi/AUX/9/aux:pass/pres vedea/VERB/8/@/part de/ADP/5/case Bo/PROPN/9/obl:agent"},
		"ru": {"убить", "убил=убить/VERB/8/@/past", "не/PART/9/advmod/neg", "если/SCONJ/9/mark", "сказать", "был=быть/AUX/9/aux:pass/past убить/VERB/8/@/part,pass Bo/PROPN/9/obl:agent"},
		"zh": {"看", "看/VERB/8/@ 了/AUX/9/aux", "未/ADV/9/advmod", "如果/SCONJ/9/mark", "说", "被/AUX/9/aux:pass/pass Bo/PROPN/9/nsubj 看/VERB/8/@"},
		"ja": {"見る", "見=見る/VERB/8/@ た/AUX/9/aux", "なかっ=ない/SCONJ/9/mark/neg", "ば/SCONJ/9/mark", "言う", "Bo/PROPN/9/obl に/ADP/2/case 見る/VERB/8/@ られ=られる/AUX/9/aux た/AUX/9/aux"},
		"ko": {"보", "봤다=보+았+다/VERB/8/@", "않았다=않+았+다/VERB/9/flat", "만약/ADV/9/advmod", "말+하+았+다", "Bo/PROPN/9/obl 의해=의하+아/ADP/2/case 보+이+었+다/VERB/8/@"},
	} {
		// build hangs a clause from a main verb, if there is one.
		build := func(subject, clause, main, relation string) *syntax.Sentence {
			words := strings.Fields("Ann/PROPN/9/" + subject + " " + clause)
			verb, top := 0, 0
			for i, word := range words {
				if strings.Contains(word, "@") {
					verb = i + 1
				}
			}
			text := strings.Join(words, " ")
			if main != "" {
				top = len(words) + 2
				text += " Bo/PROPN/" + strconv.Itoa(top) + "/nsubj " + main + "/VERB/0/root/past"
			}
			heads := strings.NewReplacer("/9/", "/"+strconv.Itoa(verb)+"/", "/8/@", "/"+strconv.Itoa(top)+"/"+relation)
			return universalTree(code, heads.Replace(text))
		}
		for _, c := range []struct{ clause, main, relation, want string }{
			{l.clause, "", "root", "plain"},
			{l.clause + " " + l.not, "", "root", "not"},
			{l.clause + " ?/PUNCT/9/punct", "", "root", "question"},
			{l.clause + " " + l.when, "x", "advcl", strings.Split(l.when, "/")[0]},
			{l.clause, l.say, "ccomp", l.say},
		} {
			if got, _ := standing(build("nsubj", c.clause, c.main, c.relation), l.verb); got != c.want {
				t.Errorf("%s: %s: got %q, want %q", code, c.clause, got, c.want)
			}
		}
		got, passive := standing(build("nsubj:pass", l.passive, "", "root"), l.verb)
		if got != "plain" || !passive.Passive || passive.Subject == nil || passive.Subject.Text != "Bo" || passive.Object.Text != "Ann" {
			t.Errorf("%s: the passive is %s: %+v", code, got, passive)
		}
	}
}

func TestMoodsAndUnknownLanguages(t *testing.T) {
	for _, c := range [][3]string{
		{"fr", "Ann/PROPN/2/nsubj v/VERB/0/root/fut", "future"},
		{"fr", "Ann/PROPN/2/nsubj v/VERB/0/root/cnd", "conditional"},
		{"de", "Ann/PROPN/3/nsubj wird=werden/AUX/3/aux/pres v/VERB/0/root/inf", "werden"},
		{"zh", "Ann/PROPN/2/nsubj v/VERB/0/root 吗/PART/2/discourse:sp", "question"},
		{"ja", "Ann/PROPN/2/nsubj v/VERB/0/root か/PART/2/mark", "question"},
		{"ko", "Ann/PROPN/2/nsubj v+았+습니까/VERB/0/root", "question"},
		{"fi", "Ann/PROPN/2/nsubj v/VERB/0/root/past", "plain"},
		{"fi", "Ann/PROPN/2/nsubj v/VERB/0/root", "unknown"},
		{"fi", "Ann/PROPN/3/nsubj ehkä/ADV/3/advmod v/VERB/0/root/past", "unknown"},
		{"fi", "Ann/PROPN/3/nsubj ei/AUX/3/aux/neg v/VERB/0/root/past", "not"},
		{"", "il/PRON/3/nsubj est=être/AUX/3/aux:tense/pres v/VERB/0/root/part", "plain"},
		{"", "she/PRON/3/nsubj never/ADV/3/advmod v/VERB/0/root/past", "not"},
	} {
		if got, _ := standing(universalTree(c[0], c[1]), "v"); got != c[2] {
			t.Errorf("%v: got %q", c, got)
		}
	}
}

func TestPatternsFollowEnhancedArcs(t *testing.T) {
	s := tree(t, "Ann/NNP/2/nsubj tried=try/VBD/0/root to/TO/4/mark go/VB/2/xcomp to/IN/6/case Ulm/NNP/4/obl")
	check := func(pattern string, want int) {
		t.Helper()
		p, err := query.Compile(pattern)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := p.Matches(s); err != nil || len(got) != want {
			t.Errorf("%s: got %v, %v", pattern, got, err)
		}
	}
	check("{lemma:go} ~>nsubj:xsubj {word:Ann} ~>obl:to {}", 1)
	check("{word:Ann} <~/nsubj.*/ {}=verb", 2)
	check("{lemma:go} >/nsubj.*/ {}", 0)
	s.Words[0].Deps = "6:nmod|1.1:obj"
	check("{word:Ann} <~ {}=head", 1)
}
