// Calls that only a lemma makes are unfolded too.
let rec len (#a:Type) (l:list a) : nat = match l with | [] -> 0 | _ :: rest -> 1 + len rest
let rec rev (#a:Type) (l:list a) : list a = match l with | [] -> [] | x :: rest -> rev rest @ [x]
let rec len_app (#a:Type) (x y:list a)
  : Lemma (len (x @ y) = len x + len y) [SMTPat (len (x @ y))] =
  match x with | [] -> () | _ :: rest -> len_app rest y
let rec len_rev (#a:Type) (l:list a) : Lemma (len (rev l) = len l) =
  match l with | [] -> () | _ :: rest -> len_rev rest
