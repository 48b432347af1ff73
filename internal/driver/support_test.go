package driver_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"dm4f/internal/dmtest"
)

func TestOnlyListsWhatItRestsOn(t *testing.T) {
	const (
		bogus   = "assume val bogus : x:int -> Lemma (x > x)\n"
		admits  = "let bogus (x:int) : Lemma (x > x) = admit ()\n"
		relay   = "let relay () : Lemma False = bogus 0\n"
		claim   = "let it () : Lemma False = relay ()\n"
		rank    = "assume val rank : int -> int\n"
		lawless = `let tick (a:Type) = int -> M (a * int)
let ret (a:Type) (x:a) : tick a = fun n -> x, n + 1
let seq (a b:Type) (m:tick a) (f:a -> tick b) : tick b = fun n -> let x, k = m n in f x k
new_effect { TICK : a:Type -> Effect with repr = tick; return = ret; bind = seq }
`
	)
	for name, c := range map[string]struct {
		lib, main, want string
		allowAdmit      bool
	}{
		"through an import":   {lib: bogus + relay, main: claim, want: "bogus"},
		"only what is used":   {lib: bogus + rank, main: "let it : int = rank 0", want: "rank"},
		"nothing":             {lib: bogus + "let wrong : nat = -1", main: "let it : nat = 1"},
		"an allowed admit":    {lib: admits + relay, main: claim, want: "bogus", allowAdmit: true},
		"a forbidden admit":   {lib: admits + relay, main: claim, want: "bogus"},
		"a failed proof":      {lib: "let bogus (x:int) : Lemma (x > x) = ()\n" + relay, main: claim, want: "bogus"},
		"a separate val":      {lib: "val relay : unit -> Lemma False\nlet relay () = ()", main: claim, want: "relay"},
		"a local function":    {lib: rank, main: "let it : int = let rec go (n:nat) : int = if n = 0 then rank 0 else go (n - 1) in go 1", want: "rank"},
		"a type in a field":   {lib: "assume type key\ntype box = | Box of key", main: "let it (b:box) : nat = 1", want: "key"},
		"an abbreviation":     {lib: rank + "type high = x:int{rank x > 0}", main: "let it (x:high) : nat = 1", want: "rank"},
		"an effect":           {lib: lawless, main: "let it () : TICK nat = 1", want: "TICK"},
		"a copy of an effect": {lib: lawless + "new_effect TOCK = TICK", main: "let it () : TOCK nat = 1", want: "TICK"},
		"a pattern": {
			lib:  rank + "assume val high : x:int -> Lemma (rank x > 0) [SMTPat (rank x)]",
			main: "let it : pos = rank 0", want: "rank high",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newCachedProject(t, "Lib.dm", c.lib, "Main.dm", "open Lib\n"+c.main)
			p.Only, p.AllowAdmit = "it", c.allowAdmit
			for _, cache := range []string{"cold", "warm"} {
				r := dmtest.Check(t, p.Options)
				var axioms []string
				for _, axiom := range r.Axioms {
					axioms = append(axioms, axiom.Name)
				}
				assert.Empty(t, r.Diagnostics, cache)
				assert.Len(t, r.Definitions, 1, cache)
				assert.Equal(t, c.want, strings.Join(axioms, " "), cache)
			}
		})
	}
}
