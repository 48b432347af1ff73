// Non-interference is a claim about two runs, so it is a lemma about `reify`.
// Proves that what the public sees of a payroll does not depend on any salary.
module Secrets

open State

type books = { headcount : nat; notices : list string; cost : int }

// The public sees all but the cost.
let look_alike (a b:books) : prop = a.headcount = b.headcount /\ a.notices = b.notices

type employee = { name : string; salary : nat }

let announce (notice:string) : STATE books unit =
  modify (fun b -> { b with notices = notice :: b.notices })

let enrol (cost:int) : STATE books unit =
  modify (fun b -> { b with headcount = b.headcount + 1; cost = b.cost + cost })

// A branch on a secret may change public data, if both sides change it alike.
// A check of security labels, as in the library's `Ifc`, would refuse this.
let hire (e:employee) : STATE books unit =
  let welcome = "Welcome, " ^ e.name in
  if e.salary > 100000 then begin announce welcome; enrol (e.salary + e.salary / 10) end
  else begin enrol e.salary; announce welcome end

let rec hire_all (staff:list employee) : STATE books unit =
  match staff with | [] -> () | e :: rest -> hire e; hire_all rest

let names (staff:list employee) : list string = List.map (fun e -> e.name) staff

let rec salaries_stay_secret (staff1 staff2:list employee) (b1 b2:books) : Lemma
  (requires names staff1 = names staff2 /\ look_alike b1 b2)
  (ensures look_alike (snd (reify (hire_all staff1) b1)) (snd (reify (hire_all staff2) b2))) =
  match staff1, staff2 with
  | e1 :: rest1, e2 :: rest2 ->
    salaries_stay_secret rest1 rest2 (snd (reify (hire e1) b1)) (snd (reify (hire e2) b2))
  | _ -> ()
