// An effect for two-player games: a program plays one round, and its value is the minimax score.
module Game

let game (a:Type) = (a -> M int) -> M int
let return (a:Type) (x:a) : game a = fun k -> k x
let bind (a b:Type) (m:game a) (f:a -> game b) : game b = fun k -> m (fun x -> f x k)
let mine (#a:Type) (x y:a) : game a = fun k -> max (k x) (k y)
let theirs (#a:Type) (x y:a) : game a = fun k -> min (k x) (k y)
let pay (n:int) : game unit = fun k -> k () - n
let resign (#a:Type) () : game a = fun _ -> -100

new_effect {
  GAME : a:Type -> Effect
  with repr = game
     ; return = return
     ; bind = bind
     ; mine = mine
     ; theirs = theirs
     ; pay = pay
     ; resign = resign
}

type side = | Heads | Tails

let pennies_first () : GAME int =
  if GAME?.mine Heads Tails = GAME?.theirs Heads Tails then 1 else -1
let pennies_second () : GAME int =
  if GAME?.theirs Heads Tails = GAME?.mine Heads Tails then 1 else -1

let moving_last_wins ()
  : Lemma
    (reify (pennies_first ()) (fun x -> x) = -1 /\ reify (pennies_second ()) (fun x -> x) = 1) = ()

// Moving last never hurts, whatever the payoff.
let minimax (payoff:bool -> bool -> int)
  : Lemma
    (reify (let a = GAME?.mine true false in
            let b = GAME?.theirs true false in
            payoff a b) (fun x -> x)
      <= reify (let b = GAME?.theirs true false in
                let a = GAME?.mine true false in
                payoff a b) (fun x -> x)) = ()

// Take one or two sticks. Whoever takes the last one wins.
let rec my_turn (sticks:nat) : GAME bool =
  if sticks = 0 then false else their_turn (sticks - GAME?.mine 1 (min 2 sticks))
and their_turn (sticks:nat) : GAME bool =
  if sticks = 0 then true else my_turn (sticks - GAME?.theirs 1 (min 2 sticks))

let score (won:bool) : int = if won then 1 else 0

// run: value 4 gives 1
let value (sticks:nat) : int = reify (my_turn sticks) score

let rec strategy (n:nat)
  : Lemma
    (reify (my_turn n) score = score (n % 3 <> 0)
     /\ reify (their_turn n) score = score (n % 3 = 0)) =
  if n >= 1 then strategy (n - 1);
  if n >= 2 then strategy (n - 2)

let insured (premium:nat) : GAME int =
  if GAME?.mine true false then (GAME?.pay premium; 10) else GAME?.theirs 0 20

let worth_it (premium:nat) : Lemma (reify (insured premium) (fun x -> x) = max 0 (10 - premium)) =
  ()

let share () : GAME int = 12 / GAME?.theirs 2 3

// expect: postcondition confirmed
let first_player_always_wins (sticks:pos) : Lemma (value sticks = 1) = ()

// Every move is explored, good or bad.
// expect: division
let risky () : GAME int = 12 / GAME?.mine 0 3
