let primes = [
  2; 3; 5; 7; 11; 13; 17; 19; 23; 29; 31; 37; 41; 43; 47; 53; 59; 61; 67; 71; 73; 79; 83; 89; 97;
  101; 103; 107
]
type account = {
  owner_of_the_account : string;
  balance_in_cents : int;
  overdraft_limit : nat;
  is_frozen : bool
}
let reopen a = {
  a with
  balance_in_cents = a.balance_in_cents + a.overdraft_limit;
  overdraft_limit = 0;
  is_frozen = false
}
val fold_with_an_invariant : #element:Type -> #accumulator:Type ->
  invariant:(accumulator -> prop) -> step:(accumulator -> element -> accumulator) -> list element ->
  accumulator
let pipeline l =
  l
  |> List.filter (fun candidate -> candidate > 0)
  |> List.map (fun candidate -> candidate * 2)
  |> List.rev
let local () =
  let result =
    a_function_with_a_long_name the_first_argument the_second_argument the_third_argument
      the_fourth_argument
  in
  result
let sum =
  the_first_of_the_summands + the_second_of_the_summands + the_third_of_the_summands
    + the_fourth_of_the_summands
let guarded x =
  if the_first_of_the_conditions x
     && the_second_of_the_conditions x
     && the_third_of_the_conditions x then
    1
  else 2
