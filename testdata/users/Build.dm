// A build system orders its targets by depth-first search. Each target comes after all that it needs.
module Build

open StateExn

type graph = Map.t string (list string)
type progress = { built : Set.t string; order : list string }

// Latest first: all that a target needs stands behind it, and it does not.
let rec valid (g:graph) (order:list string) : prop =
  match order with
  | [] -> True
  | t :: earlier ->
    (forall d. List.mem d (Map.sel g t) ==> List.mem d earlier)
    /\ not (List.mem t earlier)
    /\ valid g earlier

let good (g:graph) (p:progress) : prop =
  valid g p.order /\ (forall t. Set.mem t p.built <==> List.mem t p.order)

let rec visit (g:graph) (depth:nat) (t:string) : STEXN progress string unit
  (requires good g)
  (ensures fun p0 (r, p1) ->
    good g p1 /\ Set.subset p0.built p1.built /\ (Inr? r ==> Set.mem t p1.built))
  (decreases %[depth; 0]) =
  if not (Set.mem t (get ()).built) then begin
    if depth = 0 then raise ("cycle through " ^ t);
    visit_all g (depth - 1) (Map.sel g t);
    modify (fun p ->
      if Set.mem t p.built then p else { built = Set.add t p.built; order = t :: p.order })
  end
and visit_all (g:graph) (depth:nat) (ts:list string) : STEXN progress string unit
  (requires good g)
  (ensures fun p0 (r, p1) ->
    good g p1
    /\ Set.subset p0.built p1.built
    /\ (Inr? r ==> (forall t. List.mem t ts ==> Set.mem t p1.built)))
  (decreases %[depth; 1 + List.length ts]) =
  match ts with | [] -> () | t :: rest -> visit g depth t; visit_all g depth rest

// run: plan (Map.upd (Map.const []) "app" ["lib"]) ["app"] gives Inr ["lib"; "app"]
// run: plan (Map.const ["a"]) ["a"] gives Inl "cycle through a"
let plan (g:graph) (goals:list string) : Pure (either string (list string))
  (ensures function
           | Inl _ -> True
           | Inr order ->
             valid g (List.rev order) /\ (forall t. List.mem t goals ==> List.mem t order)) =
  match reify (visit_all g 100 goals) { built = Set.empty; order = [] } with
  | Inl why, _ -> Inl why
  | Inr (), p -> Inr (List.rev p.order)

let no_target_needs_itself (g:graph) (order:list string) (t:string) : Lemma
  (requires valid g order /\ List.mem t order)
  (ensures not (List.mem t (Map.sel g t))) = ()

// expect: postcondition
let skips_dependencies (g:graph) (t:string) : STEXN progress string unit
  (requires fun p -> good g p /\ not (Set.mem t p.built))
  (ensures fun _ (_, p) -> good g p) =
  modify (fun p -> { built = Set.add t p.built; order = t :: p.order })

// expect: postcondition confirmed
let keeps_the_order (g:graph) (a b:string) : Lemma (plan g [a; b] = Inr [a; b]) = ()
