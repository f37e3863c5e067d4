package grammar

var english = Table{
	Code: "en",
	lemmas: map[Class]string{
		Negator:     "not n't n’t nt never neither nor",
		Nothing:     "no neither nobody nothing none no-one noone nowhere",
		Relative:    "who whom whose which where when why whereby wherein that",
		Definite:    "the",
		Auxiliary:   "be have do get",
		Perfect:     "have",
		Whether:     "whether",
		If:          "if unless provided providing assuming supposing suppose lest in_case as_long_as so_long_as on_condition in_the_event",
		Because:     "because cause although though whereas since despite given_that now_that in_that even_though",
		When:        "when whenever where after while whilst as like than as_soon_as once upon on by besides until till",
		While:       "as while whilst after with like than",
		Achieves:    "have able get use come go let bother dare",
		Thanks:      "thank thanks appreciate love hope congratulate apologize apologise praise",
		Uses:        "use",
		Spends:      "take",
		Duration:    "time while second minute hour day week month year",
		Feels:       "glad pleased delighted surprised amazed shocked relieved disappointed sorry sad lucky fortunate blessed",
		Reminds:     "note remember notice know realize realise",
		Intends:     "go suppose",
		Before:      "before prior",
		Governed:    "with on upon as like than",
		Resembles:   "look seem sound feel appear act smell taste",
		Without:     "without",
		That:        "that",
		To:          "to",
		From:        "from of into for",
		Means:       "to by in",
		And:         "and",
		Or:          "or nor",
		Only:        "only",
		Longer:      "long longer",
		Degree:      "so such enough",
		Merely:      "just merely",
		Source:      "according accord",
		Any:         "any few anyone anybody anything whoever whatever whichever",
		Promises:    "promise vow pledge owe spend threaten offer swear",
		Appeals:     "call appeal rely count depend prevail plead wait arrange signal shout motion gesture",
		Tough:       "easy hard difficult impossible simple tough tricky fun expensive cheap",
		Setting:     "time day night week month year moment minute way reason place",
		Seeks:       "seek want need look search hope wish imagine dream require deny invent",
		Forestalls:  "die stop prevent defuse arrest catch kill cancel destroy intercept halt foil thwart abandon intervene disarm",
		Implies:     "manage begin start continue keep finish resume force compel cause make help end proceed happen see watch spend enjoy love tend remain stay leave become lead prompt oblige succeed successful active instrumental",
		Factive:     "know realize realise regret learn understand recognize recognise notice discover remember glad sorry aware find show reveal prove admit acknowledge note see proud happy sad surprised pleased shameful fact trouble problem truth forget confirm establish clear evident obvious unfortunate lucky amazed shocked now ps p.s. edit update thing",
		Subjunctive: "as_if as_though",
		Hedge: `allegedly reportedly supposedly purportedly reputedly ostensibly apparently seemingly presumably arguably probably
			possibly perhaps maybe likely unlikely potentially conceivably hopefully ideally theoretically hypothetically evidently
			almost nearly practically virtually hardly scarcely rarely seldom falsely
			alleged suspected supposed purported reputed presumed possible probable potential rumored rumoured
			in_theory`,
		Reports: `say tell think believe claim allege report write state add note argue insist suggest suppose guess reckon ask wonder
			reply answer explain announce declare warn hope fear suspect assume imagine dream seem appear hear read shout whisper
			mutter cry testify maintain assert contend charge accuse deny speculate predict promise complain recall admit
			rumor rumour allegation accusation theory myth headline`,
		Grammatical: "a an this i you he she it we they my his her its our their at with but 's ' will would can could may might must shall should",
	},
	Markers: map[Relation]string{
		Obl | Nmod | Adnominal | Advcl: `about after against along_with as as_to at before behind between beyond but for from in inside instead_of
			into like of on over past prior_to regarding since than to toward towards under until upon with`,
		Obl | Nmod | Advcl: `as_for as_in as_opposed_to besides by concerning despite due_to during except except_for excluding given
			in_between including near once out through till versus whilst without`,
		Obl | Nmod: `aboard above according_to across along alongside amid amidst among amongst around as_far_as as_of atop because_of below
			beneath beside circa depending_on down following from_behind from_outside in_case_of minus next_to notwithstanding off
			off_of on_board onto opposite out_of outside per re round throughout thru underneath unlike unto up up_to via within`,
		Adnominal | Advcl: "about_whether if in_order_to in_order_for on_whether such_that that when where whether while",
		Advcl: `albeit although as_if as_though as_well_as because cause in_case in_order in_that insofar_as lest provided rather_than so
			so_as_to so_that though unless whereas whereby`,
		Nmod | Adnominal | Advcl: "such_as",
		Obl:                      "rather_than",
		Conj:                     "and and_or as_well_as but et let_alone minus nor not or plus rather_than slash so yet",
	},
}
