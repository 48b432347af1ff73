// The corners of DM's grammar, and of naming.
module Grammar

// A pair of computations.
let both (a:Type) = (int -> M a) * (unit -> M (option a))
let both_return (a:Type) (x:a) : both a = (fun _ -> x), (fun _ -> Some x)
let both_bind (a b:Type) (m:both a) (f:a -> both b) : both b =
  let left, right = m in
  (fun n -> let x = left n in fst (f x) n),
  (fun () -> match right () with | None -> None | Some x -> snd (f x) ())
new_effect { BOTH : a:Type -> Effect with repr = both; return = both_return; bind = both_bind }

// Refinements, records, lists, a private helper, and names that would capture each other.
type meter = { fuel : nat; log : list string }
type verdict (a:Type) = | Dry | Fine of a * meter

private let drained (m:meter) (n:nat{n <= m.fuel}) : meter = { m with fuel = m.fuel - n }

let run (a:Type) = meter -> M (verdict a)
let run_return (a:Type) (p:a) : run a = fun m -> Fine (p, m)
let run_bind (a b:Type) (first:run a) (p:a -> run b) : run b =
  fun m -> match first m with | Dry -> Dry | Fine (w2, m) -> p w2 m
let run_burn (n:nat) : run unit = fun m -> if n <= m.fuel then Fine ((), drained m n) else Dry
let run_note (line:string) : run unit = fun m -> Fine ((), { m with log = m.log @ [line] })
let run_share (total:int) (among:int{among <> 0 /\ among <= total}) : run int =
  run_return int (total / among)
let run_when (#a:Type) (c:bool) (yes no:unit -> run a) : run a = if c then yes () else no ()
let run_probe (ask:int -> M bool) : run bool = fun m -> Fine (ask m.fuel && ask 0, m)

new_effect {
  RUN : a:Type -> Effect
  with repr = run
     ; return = run_return
     ; bind = run_bind
     ; burn = run_burn
     ; note = run_note
     ; share = run_share
     ; branch = run_when
     ; probe = run_probe
}

// A lift, and an effect whose name would make the derived names hide the user's.
let run_wp (n:int) : int = n + 1
let peek (a:Type) = meter -> M a
let peek_return (a:Type) (x:a) : peek a = fun _ -> x
let peek_bind (a b:Type) (m:peek a) (f:a -> peek b) : peek b = fun s -> f (m s) s
let peek_level (_:unit) : peek int = fun m -> run_wp m.fuel
new_effect {
  PEEK : a:Type -> Effect
  with repr = peek; return = peek_return; bind = peek_bind; level = peek_level
}

let peek_to_run (a:Type) (m:peek a) : run a = fun s -> Fine (m s, s)
sub_effect PEEK ~> RUN { lift = peek_to_run }
