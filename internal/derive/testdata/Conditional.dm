// Values that are safe only under a condition, and are used more than once.
// Some lack a `requires`, for `dm4f wp` to find.
module Conditional
open StateExn

type token = | Num of int | Plus | Minus | Times | Slash
type machine = { stack : list int; input : list token; steps : nat }
effect Vm (a:Type) = STEXN machine string a

let pop () : Vm int =
  let m = get () in
  match m.stack with | [] -> raise "empty" | x :: rest -> put { m with stack = rest }; x
let push (x:int) : Vm unit = modify (fun (m:machine) -> { m with stack = x :: m.stack })
let next () : Vm token =
  let m = get () in
  match m.input with
  | [] -> raise "end"
  | t :: rest -> put { m with input = rest; steps = m.steps + 1 }; t
let step () : Vm unit =
  match next () with
  | Num n -> push n
  | Plus -> push (pop () + pop ())
  | Minus -> let b = pop () in push (pop () - b)
  | Times -> push (pop () * pop ())
  | Slash -> let b = pop () in if b = 0 then raise "zero" else push (pop () / b)
let two_steps () : Vm unit = step (); step ()
let sum8 () : Vm int = pop () + pop () + pop () + pop () + pop () + pop () + pop () + pop ()
let safely () : Vm int = catch (fun () -> step (); pop ()) (fun _ -> push 0; 0)
let reified (l:list token) : option int =
  match fst (reify (step (); pop ()) { stack = []; input = l; steps = 0 }) with
  | Inr x -> Some x
  | Inl _ -> None

let euclid (a b:int) : int * int =
  if b = 0 then a, 0
  else
    let r1 = a % b in
    if r1 = 0 then b, 1
    else
      let r2 = b % r1 in
      if r2 = 0 then r1, 2
      else
        let r3 = r1 % r2 in
        if r3 = 0 then r2, 3
        else let r4 = r2 % r3 in if r4 = 0 then r3, 4 else let r5 = r3 % r4 in r5, r4 * r5
let chain (c:bool) (d:int) (x:int) : int * int =
  if c && d > 0 then
    let a = x / d + x % d in
    let b = a / d + a % d in
    let e = b / d + b % d in
    e * e, e + b
  else 0, 1
type stock = Map.t pos nat
let move (ok:bool) (a b:pos) (n:nat) (m:stock) : stock * nat =
  if ok && Map.sel m a >= n then
    let m1 = Map.upd m a (Map.sel m a - n) in
    let m2 = Map.upd m1 b (Map.sel m1 b + n) in
    m2, Map.sel m2 a
  else m, 0
let sort3 (s:Seq.t nat) : Seq.t nat * nat =
  if Seq.length s < 3 then s, 0
  else
    let s = if Seq.index s 0 > Seq.index s 1 then Seq.swap s 0 1 else s in
    let s = if Seq.index s 1 > Seq.index s 2 then Seq.swap s 1 2 else s in
    let s = if Seq.index s 0 > Seq.index s 1 then Seq.swap s 0 1 else s in
    s, Seq.index s 0
let sliced (s:string) (i:int) : string * string =
  if 0 <= i && i + 2 <= String.length s then
    let t = String.sub s i 2 ^ String.sub s 0 i ^ "!" in
    t ^ t, t
  else "", s
let lookup2 (m:Map.partial string (list pos)) (k:string) : int = 10 / List.hd (Map.get m k)
let guarded_calls (f:(x:int{x > 0} -> int)) (c:bool) (n:int) : int * int =
  if n > 0 then let y = f (n + f n * f n + 1) in y * y, y + 1 else 0, 0
let ask_each (f:(x:nat -> Exn.EXN string pos)) (a b:int) : Exn.EXN string int = f a / f b
