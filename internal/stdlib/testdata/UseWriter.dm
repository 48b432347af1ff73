// run: reify (countdown 3) () gives ((), [3; 2; 1])
open Writer

let greet (name:string) : WRITER string unit
  (ensures fun _ (_, out) -> out = ["hello"; name; "bye"]) =
  tell "hello";
  tell_all [name; "bye"]

let rec countdown (n:nat) : WRITER int unit
  (ensures fun _ (_, out) -> List.length out = n /\ not (List.mem 0 out)) =
  if n > 0 then begin tell n; countdown (n - 1) end

let rec backwards (#a:Type) (l:list a) : WRITER a unit
  (ensures fun _ (_, out) -> out == List.rev l) =
  match l with | [] -> () | x :: rest -> backwards rest; tell x

let silent (n:nat) : WRITER int nat (ensures fun _ (r, out) -> r = n /\ out = []) =
  List.length (snd (capture (fun () -> countdown n)))

// expect: postcondition confirmed
let order_matters (x y:int) : WRITER int unit (ensures fun _ (_, out) -> out = [x; y]) =
  tell y;
  tell x
