// Functions whose WPs are inferred.
module Programs
open St
open Txn
open Kont

let incr () : COUNTER unit = COUNTER?.put (COUNTER?.get () + 1)

let share (total:int) : COUNTER int (requires fun n -> n > 0) = total / COUNTER?.get ()

let withdraw (amount:nat) : TXN unit =
  let balance = TXN?.read () in
  if amount > balance then TXN?.abort () else TXN?.write (balance - amount)

let grow () : COUNTER unit (ensures fun n0 (_, n1) -> n1 > n0) = incr ()
let grow_twice () : COUNTER int =
  grow ();
  grow ();
  COUNTER?.get ()

let square_often (k:int) : COUNTER int =
  let n = COUNTER?.get () * k + 1 in
  let m = n * n + k in
  COUNTER?.put m;
  m * m

let heads (bet:int) : KONT int = if KONT?.both () then bet else 0
let stop_at_zero (n:int) : KONT int = if n = 0 then KONT?.halt 0 else 100 / n

let swap (#a #b:Type) ((x, y):a * b) : STATE (b * a) (a * b) = STATE?.put (y, x); x, y

let head (l:list int) : Pure int (requires Cons? l) = match l with | x :: _ -> x

let store (key:string) (at:nat) : STATE (Map.t string (Seq.t int) * Set.t string) bool
  (requires fun (table, _) -> at < Seq.length (Map.sel table key)) =
  let table, seen = STATE?.get () in
  let row = Map.sel table key in
  STATE?.put (Map.upd table key (Seq.upd row at (String.length key)), Set.add (key ^ "!") seen);
  Set.mem key seen && Seq.index row at > 0

let rec count (n:nat) : COUNTER unit = if n > 0 then begin incr (); count (n - 1) end
let count_then_read (n:nat) : COUNTER int = count n; COUNTER?.get ()

let naturals () : COUNTER (list nat) (ensures fun n0 (_, n1) -> n1 = n0) = [1]
let first_natural () : COUNTER nat = match naturals () with | [] -> 0 | n :: _ -> n
let same_naturals () : COUNTER (list nat) = naturals ()

let try_up_to (most:nat) : COUNTER bool (ensures fun n0 (_, n1) -> n0 <= n1 /\ n1 <= n0 + most) =
  false
let try_twice (most:nat) : COUNTER bool = try_up_to most && try_up_to most

let bail (x:int) : KONT int = if x < 0 then KONT?.halt 0 else x + 1
