module Counter

// An effect is a plain monad. This one carries a number along.
let counter (a:Type) = int -> M (a * int)
let counter_return (a:Type) (x:a) : counter a = fun n -> x, n
let counter_bind (a b:Type) (m:counter a) (f:a -> counter b) : counter b =
  fun n -> let x, n' = m n in f x n'
let get (_:unit) : counter int = fun n -> n, n
let put (n:int) : counter unit = fun _ -> (), n

// dm4f proves the monad laws here, and derives the calculus: see `dm4f derive Counter.dm`.
new_effect {
  COUNTER : a:Type -> Effect
  with repr = counter; return = counter_return; bind = counter_bind; get = get; put = put
}

// Programs in the effect are written in direct style. Change the `+` below, and check again.
let incr () : COUNTER unit (ensures fun before (_, after) -> after = before + 1) =
  COUNTER?.put (COUNTER?.get () + 1)

// A caller relies on the contract of `incr`, and the recursion is proved to end.
let rec add (n:nat) : COUNTER unit (ensures fun before (_, after) -> after = before + n) =
  if n > 0 then (incr (); add (n - 1))
