// Each line that ends in `// code: text` must get one diagnostic, whose message, labels or hints hold that text.
// No other line may get one, so this file also shows that parsing resumes.

let a = let x = 1 x // syntax: expected `in` after this, found the start of the next declaration
let a =
  let x = 1
  let y = 2 in x // syntax: this `let` has no `in`
let a = // syntax: this is in the first column
let a = if x 1 else 2 // syntax: expected `then`, found `else`
let a = if x else 2 // syntax: a conditional is written
let a = if x then f (); g () else 2 // syntax: `begin` and `end`
let a = match x | A -> 1 // syntax: this `match` has no `with`
let a = match x with | A = 1 // syntax: an arm is written
let a = match x with | A => 1 // syntax: use `->`
let a = fun x = 1 // syntax: a function is written
let a = fun x:int -> x // syntax: go in parentheses
let a = fun -> 1 // syntax: expected a parameter
let a = forall x, p // syntax: a quantifier is written
let a = x != y // syntax: `<>`
let a = 0 <= x < 10 // syntax: `a <= b && b < c`
let a = -x / y // syntax: `(-a) / b` or `-(a / b)`
let a = z * -x * 2 % y // syntax: `-a % b` is ambiguous
let a = (1 + 2] // syntax: this `(` has no `)`
let a = begin 1 // syntax: this `begin` has no `end`
let a = (f (); ) // syntax: remove the last one
let a = 1) // syntax: this `)` closes nothing
let a = 1 in a // syntax: this `in` has no `let`
let a () =
  f ()
  let x = 1 in x // syntax: is a `;` or an `in` missing
let a = f if x then 1 else 2 // syntax: needs parentheses
let a = assert x > 0 // syntax: put the whole formula in parentheses
let a : Lemma requires p = () // syntax: its own parentheses
let a x : int{x > 0} = 1 // syntax: a refinement needs a name
let a = list (int{x > 0}) // syntax: a refinement needs a name
let a == 1 // syntax: a single `=`
let type = 1 // syntax: `type` is a reserved word
let a (end:int) = 1 // syntax: `end` is a reserved word
let a = { x : 1 } // syntax: gets its value with `=`
let a = {} // syntax: expected the name of a field
let a = r.1 // syntax: the name of a field after `.`
let a { f; _; g } = 1 // syntax: expected `}`
let a { _ } = 1 // syntax: expected the name of a field
let a = { f = 1; _ } // syntax: expected the name of a field
let a = "abc // syntax: this string is never closed
let a = "a\qb" // syntax: not a valid escape
let a = 2x // syntax: `2x` is not a number
let a = x ≤ y // syntax: write `<=`
let a = x​ // syntax: invisible character U+200B
assume let a = 1 // syntax: `assume` cannot stand before `let`

module lower // syntax: a name that starts with a capital letter
open A = B // syntax: cannot rename
val f int // syntax: expected `:`
val F : int // syntax: a name that starts with a small letter
val f : int = 1 // syntax: a `val` gives only a type
type T = int // syntax: a name that starts with a small letter
type t // syntax: `assume type`
type t = | a // syntax: the name of a constructor
type t = | A int // syntax: `of`
type t = { f = int } // syntax: expected `:`, found `=`
type t = { f : int, g : int } // syntax: fields are separated by `;`
type t = { f : int // syntax: this `{` has no `}`
type t = { } // syntax: a name that starts with a small letter
assume type t = int // syntax: cannot have a definition
new_effect { E : a:Type -> Effect } // syntax: expected `with`, found `}`
new_effect { E : a:Type -> Effect with repr } // syntax: expected `=`, found `}`
new_effect { e : a:Type -> Effect with repr = r } // syntax: a name that starts with a capital letter
new_effect { E : a:Type -> Effect with repr = r and get = g } // syntax: expected `effect_actions`
new_effect E // syntax: expected `=`
sub_effect A -> B { lift = f } // syntax: expected `~>`
sub_effect A ~> B // syntax: expected `{` or `=`
sub_effect A ~> B { f } // syntax: expected `lift`

let a = 1
class c a = { f : a } // unsupported: type classes
instance i : c int = { f = 1 } // unsupported: type classes
include M // unsupported: `include`
exception E // unsupported: `exception`
#set-options "--fuel 2" // unsupported: pragmas
assume Axiom : p // unsupported: named assumptions
let a = 1
[@@ attribute] // unsupported: attributes
irreducible let a = 1 // unsupported: `irreducible`
effect { E with repr } // unsupported: layered effects
let a = (| 1, 2 |) // unsupported: dependent tuples
let a = [| 1 |] // unsupported: array literals
let a {| c |} = 1 // unsupported: type class constraints
let a = try f () with | _ -> 1 // unsupported: `try ... with`
let a = calc (==) { x; == {} y; } // unsupported: `calc`
let a = introduce forall x. p with () // unsupported: `introduce`
let (+++) a b = a // unsupported: user-defined operators
let (+) a b = a // unsupported: user-defined operators
let a = x >>= f // unsupported: user-defined operators such as `>>=`
let a = x := 1 // unsupported: assignment
let a = let open M in x // unsupported: `let open`
let a = let! x = m in x // unsupported: binding operators
let a = s.[0] // unsupported: as an index
let a = match l with | x :: _ as m -> m // unsupported: `as` patterns
let a = 1.5 // unsupported: floating-point
let a = 1e9 // unsupported: floating-point
let a = 'c' // unsupported: character literals
let a = 0xFFul // unsupported: machine integers

let a = fold (*) 1 // syntax: `( * )`
