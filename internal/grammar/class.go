// Package grammar says what the words of a tree do, in terms that hold for every language. It
// reads UD's relations and features, and a small [Table] for what they leave to the language.
package grammar

import (
	"hash/maphash"
	"strings"

	"example.com/arcline/syntax"
)

// A Class is a set of things that a word does.
type Class uint64

// The classes that features give. A table may give them too.
const (
	Finite Class = 1 << iota
	Infinitive
	Participle
	Past
	Future
	Indicative
	Imperative
	Subjunctive
	Conditional // the mood
	Passive
	Negator  // denies its head: "not"
	Nothing  // denies from within a phrase: "no", "nobody"
	Relative // stands for an antecedent
	Demonstrative
	Definite

	// The classes that only a table gives.

	Auxiliary   // marks tense, aspect or voice, and leaves a statement plain
	Perfect     // makes a participle active
	Prospective // makes a future or a conditional of an infinitive
	Modal       // is one, whatever its relation
	Question    // a particle
	Whether     // opens an indirect question
	If          // opens a condition
	Because     // opens a clause that is taken for granted
	When        // opens a clause that happened if its governor did
	While       // like When, also in the present
	Before      // like When, unless the governor Forestalls it
	Governed    // may bring in what a verb alleges or plans: "with stealing", "on leaving"
	Without     // opens a clause that did not happen
	That        // opens a complement, and says nothing more
	To          // marks an infinitive
	From        // opens a clause whose doer is the governor's object
	Means       // opens a clause whose doer is the governor's, even in a passive
	By          // marks an agent, in treebanks without obl:agent
	And
	Or
	Only        // undoes the negator before it
	Merely      // Only, if a conjunct follows
	Longer      // denies, after a word of Nothing
	Degree      // is followed by its result
	Hedge       // withholds the writer's word: "allegedly", "almost"
	Source      // a preposition that names whose word it is
	Any         // picks out nothing in particular
	Reports     // says or thinks
	Factive     // takes its finite complement for granted
	Reminds     // Factive, even in a command: "note that"
	Implies     // its open complement happens if it does
	Achieves    // Implies, in the past: "had to", "was able to"
	Uses        // in the past, its purpose was reached
	Spends      // like Uses, of a Duration
	Feels       // in the past, takes an infinitive for granted: "was glad to"
	Thanks      // is done by saying it, and takes its reason for granted
	Intends     // with an infinitive, is little more than a future: "is going to"
	Resembles   // its comparison is only how things seem
	Seeks       // its object need not exist
	Forestalls  // may keep a later event from happening
	Promises    // its subject controls its complement, even if it has an object
	Appeals     // an oblique controls its complement
	Tough       // its subject is its complement's object
	Duration    // "an hour", "the time"
	Setting     // a noun whose relative clause needs no place for it: "the day we left"
	Grammatical // a common function word, which serves to recognise the language

	classified // the word has been looked at
)

// A tagMemo remembers the classes of recent lists of features. A language has few in common use.
type tagMemo [128]struct {
	feats string
	class Class
}

var memoSeed = maphash.MakeSeed()

// classOf returns what a word's features and tag show.
func (m *tagMemo) classOf(w *syntax.Word) Class {
	e := &m[maphash.String(memoSeed, w.Feats)%uint64(len(m))]
	if e.feats != w.Feats {
		e.feats, e.class = w.Feats, 0
		for feature := range strings.SplitSeq(w.Feats, "|") {
			e.class |= featureClass(feature)
		}
	}
	return e.class | pennClass(w.XPOS)
}

func featureClass(feature string) Class {
	switch feature {
	case "VerbForm=Fin":
		return Finite
	case "VerbForm=Inf":
		return Infinitive
	case "VerbForm=Part":
		return Participle
	case "VerbForm=Sup":
		return Perfect
	case "Tense=Past", "Tense=Imp", "Tense=Pqp":
		return Past
	case "Tense=Fut":
		return Future
	case "Mood=Ind":
		return Indicative | Finite
	case "Mood=Imp", "Mood=Jus":
		return Imperative
	case "Mood=Sub", "Mood=Opt", "Mood=Qot":
		return Subjunctive
	case "Mood=Cnd", "Mood=Pot":
		return Conditional
	case "Mood=Int", "PartType=Int":
		return Question
	case "Voice=Pass":
		return Passive
	case "Polarity=Neg":
		return Negator
	case "PronType=Neg":
		return Nothing
	case "PronType=Rel", "PronType=Int,Rel":
		return Relative
	case "PronType=Dem":
		return Demonstrative | Definite
	case "Definite=Def", "Poss=Yes":
		return Definite
	}
	return 0
}

// pennClass serves English trees that have no features. It is 0 for all but Penn's verb tags.
func pennClass(tag string) Class {
	switch tag {
	case "VBD":
		return Finite | Past
	case "VBZ", "VBP", "MD":
		return Finite
	case "VBN":
		return Participle | Past
	case "VBG":
		return Participle
	case "VB":
		return Infinitive
	}
	return 0
}
