// A compiler from expressions with variables to a stack machine that crashes on a short stack.
// Proves that compiled code never crashes, pushes the expression's value and changes nothing else.
module Compiler

type expr =
  | Const of int
  | Var of string
  | Minus : expr -> expr -> expr
  | Let : string -> expr -> expr -> expr

let rec eval (env:Map.t string int) (e:expr) : int =
  match e with
  | Const n -> n
  | Var x -> Map.sel env x
  | Minus a b -> eval env a - eval env b
  | Let x a body -> eval (Map.upd env x (eval env a)) body

type instruction = | Push of int | Load of string | Subtract | Bind of string | Unbind of string

type machine = { stack : list int; registers : Map.t string int }

let vm (a:Type) = machine -> M (option (a * machine))
let return (a:Type) (x:a) : vm a = fun m -> Some (x, m)
let bind (a b:Type) (c:vm a) (f:a -> vm b) : vm b =
  fun m -> match c m with | Some (x, m') -> f x m' | None -> None
let push (n:int) : vm unit = fun m -> Some ((), { m with stack = n :: m.stack })
let pop () : vm int =
  fun m -> match m.stack with | n :: rest -> Some (n, { m with stack = rest }) | [] -> None
let load (x:string) : vm int = fun m -> Some (Map.sel m.registers x, m)
let store (x:string) (n:int) : vm unit =
  fun m -> Some ((), { m with registers = Map.upd m.registers x n })

new_effect {
  VM : a:Type -> Effect
  with repr = vm; return = return; bind = bind; push = push; pop = pop; load = load; store = store
}

let step (i:instruction) : VM unit =
  match i with
  | Push n -> VM?.push n
  | Load x -> VM?.push (VM?.load x)
  | Subtract -> let b = VM?.pop () in VM?.push (VM?.pop () - b)
  | Bind x ->
    let n = VM?.pop () in
    VM?.push (VM?.load x);
    VM?.store x n
  | Unbind x ->
    let n = VM?.pop () in
    VM?.store x (VM?.pop ());
    VM?.push n

let rec execute (code:list instruction) : VM unit =
  match code with | [] -> () | i :: rest -> step i; execute rest

// The code for `e`, followed by `next`. A `let` parks the register's old value on the stack.
let rec compile (e:expr) (next:list instruction) : list instruction =
  match e with
  | Const n -> Push n :: next
  | Var x -> Load x :: next
  | Minus a b -> compile a (compile b (Subtract :: next))
  | Let x a body -> compile a (Bind x :: compile body (Unbind x :: next))

let pushed (n:int) (m:machine) : machine = { m with stack = n :: m.stack }

// The recursive calls are the induction hypotheses, each in the state where its code starts.
let rec simulates (e:expr) (next:list instruction) (m:machine)
  : Lemma
    (reify (execute (compile e next)) m == reify (execute next) (pushed (eval m.registers e) m)) =
  match e with
  | Const _ | Var _ -> ()
  | Minus a b ->
    simulates a (compile b (Subtract :: next)) m;
    simulates b (Subtract :: next) (pushed (eval m.registers a) m)
  | Let x a body ->
    let registers = Map.upd m.registers x (eval m.registers a) in
    let inside = pushed (Map.sel m.registers x) { m with registers = registers } in
    simulates a (Bind x :: compile body (Unbind x :: next)) m;
    simulates body (Unbind x :: next) inside

let correct (e:expr) (m:machine)
  : Lemma (reify (execute (compile e [])) m == Some ((), pushed (eval m.registers e) m)) =
  simulates e [] m
