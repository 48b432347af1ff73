// What code pays, in steps or any other unit: `COST t`. A contract reads
// `(ensures fun _ (result, paid) -> ...)`. Nothing is refunded, and code cannot see what it has paid.
module Cost

// A computation gives a result and its price.
type cost (a:Type) = unit -> M (a * nat)

private let cost_return (a:Type) (x:a) : cost a = fun _ -> x, 0
private let cost_bind (a b:Type) (m:cost a) (f:a -> cost b) : cost b =
  fun _ ->
    let x, first = m () in
    let y, second = f x () in
    y, first + second
private let cost_pay (n:nat) : cost unit = fun _ -> (), n

// The effect. Its one action is `pay`.
new_effect {
  COST : a:Type -> Effect
  with repr = cost; return = cost_return; bind = cost_bind; pay = cost_pay
}

// Code that pays at most `budget`.
effect Within (a:Type) (budget:int) = COST a (ensures fun _ (_, paid) -> paid <= budget)

// Pays `n`.
let pay (n:nat) : COST unit = COST?.pay n

// Pays one.
let tick (_:unit) : COST unit = pay 1

// Runs `body` on `lo`, ..., `hi - 1`. Round `i` may pay as much as `spent` grows from `i` to `i + 1`.
let rec for_range (spent:int -> int) (lo:int) (hi:int{lo <= hi})
  (body:(i:int{lo <= i /\ i < hi} -> Within unit (spent (i + 1) - spent i)))
  : Within unit (spent hi - spent lo)
  (decreases hi - lo) =
  if lo < hi then begin body lo; for_range spent (lo + 1) hi body end
