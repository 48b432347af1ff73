module Forms
open St
module L = List

assume val rank (#a:Type) : (x y:a) -> #n:nat{n > 0} -> E t (requires fun s -> s) (ensures p)
val small : int{small < 0x10}

noeq type t 'a = | A | B of 'a * int | C : x:int -> t 'a
and r = { f : int; g : int{g > f} }

private unfold let pair = { r with f; g = r.g }, [1; -2], %[a; b], (f x : t), (x <: t), ( * ), "s"

let patterns = function | A | B (-1, _) :: [x; "s"] when ok -> 1 | { f; g = (y:int) } -> a `max` b

let rec steps () =
  let x : int{x > 0} = f #int 1 in
  assert (~p);
  if a then begin b; c end else if d then e else reify m s
and other = fun (a, b) _ -> match a with | () -> admit ()

let logic : prop = forall (x y:t). {:pattern f x; g y \/ h x y} p /\ q ==> (exists z. x =!= z)

new_effect { E (h:Type) : a:Type -> Effect with repr = r h; bind = b and effect_actions get = g }
new_effect F = E int
effect G a = F a

sub_effect (h:Type) A h ~> B h { lift = f }
sub_effect PURE ~> B = wp
