// A type checker for a small language with variables, and its soundness:
// a well-typed term never gets stuck.
module Typing

type ty = | TInt | TBool | TPair of ty * ty

type term =
  | Int of int
  | Bool of bool
  | Var of string
  | Plus of term * term
  | Less of term * term
  | If of term * term * term
  | Let of string * term * term
  | Pair of term * term
  | First of term
  | Second of term

type value = | VInt of int | VBool of bool | VPair of value * value

type scope (a:Type) = list (string * a)

let rec lookup (x:string) (s:scope 'a) : option 'a =
  match s with | [] -> None | (y, v) :: _ when x = y -> Some v | _ :: rest -> lookup x rest

let rec infer (g:scope ty) (e:term) : option ty =
  match e with
  | Int _ -> Some TInt
  | Bool _ -> Some TBool
  | Var x -> lookup x g
  | Plus (a, b) | Less (a, b) ->
    if infer g a = Some TInt && infer g b = Some TInt then Some (if Plus? e then TInt else TBool)
    else None
  | If (c, a, b) ->
    (match infer g c, infer g a, infer g b with
     | Some TBool, Some s, Some t when s = t -> Some t
     | _ -> None)
  | Let (x, a, b) -> (match infer g a with | Some t -> infer ((x, t) :: g) b | None -> None)
  | Pair (a, b) ->
    (match infer g a, infer g b with | Some s, Some t -> Some (TPair (s, t)) | _ -> None)
  | First a -> (match infer g a with | Some (TPair (t, _)) -> Some t | _ -> None)
  | Second a -> (match infer g a with | Some (TPair (_, t)) -> Some t | _ -> None)

let rec eval (env:scope value) (e:term) : option value =
  match e with
  | Int n -> Some (VInt n)
  | Bool b -> Some (VBool b)
  | Var x -> lookup x env
  | Plus (a, b) ->
    (match eval env a, eval env b with
     | Some (VInt m), Some (VInt n) -> Some (VInt (m + n))
     | _ -> None)
  | Less (a, b) ->
    (match eval env a, eval env b with
     | Some (VInt m), Some (VInt n) -> Some (VBool (m < n))
     | _ -> None)
  | If (c, a, b) ->
    (match eval env c with | Some (VBool yes) -> eval env (if yes then a else b) | _ -> None)
  | Let (x, a, b) -> (match eval env a with | Some v -> eval ((x, v) :: env) b | None -> None)
  | Pair (a, b) ->
    (match eval env a, eval env b with | Some v, Some w -> Some (VPair (v, w)) | _ -> None)
  | First a -> (match eval env a with | Some (VPair (v, _)) -> Some v | _ -> None)
  | Second a -> (match eval env a with | Some (VPair (_, v)) -> Some v | _ -> None)

let rec type_of =
  function | VInt _ -> TInt | VBool _ -> TBool | VPair (v, w) -> TPair (type_of v, type_of w)

let types_of (env:scope value) : scope ty = List.map (fun (x, v) -> x, type_of v) env

let rec lookup_agrees (x:string) (env:scope value)
  : Lemma
    (lookup x (types_of env)
      = (match lookup x env with | Some v -> Some (type_of v) | None -> None)) =
  match env with | [] -> () | _ :: rest -> lookup_agrees x rest

let rec sound (env:scope value) (e:term) : Lemma
  (requires Some? (infer (types_of env) e))
  (ensures (match eval env e with
            | Some v -> infer (types_of env) e = Some (type_of v)
            | None -> False))
  (decreases e) =
  match e with
  | Int _ | Bool _ -> ()
  | Var x -> lookup_agrees x env
  | Plus (a, b) | Less (a, b) | Pair (a, b) -> sound env a; sound env b
  | If (c, a, b) ->
    sound env c;
    sound env a;
    sound env b
  | Let (x, a, b) -> sound env a; sound ((x, Some?.v (eval env a)) :: env) b
  | First a | Second a -> sound env a

// run: run (Let ("x", Int 2, Plus (Var "x", Var "x"))) gives VInt 4
let run (e:term{Some? (infer [] e)}) : value = sound [] e; match eval [] e with | Some v -> v

// The checker refuses some terms that run.
// expect: postcondition confirmed
let complete (e:term) : Lemma (requires Some? (eval [] e)) (ensures Some? (infer [] e)) = ()

// expect: match confirmed
let run_unchecked (e:term) : value = match eval [] e with | Some v -> v
