{-# OPTIONS --without-K #-}
-- Each form of declaration.
module Tiny.Shapes where

open import Agda.Builtin.Bool using (Bool; true) renaming (false to no)

record Pair (A : Set) : Set where
  constructor pair
  field
    first second : A

  swapped : A
  swapped = second

module Inner (b : Bool) where
  private
    hidden = no

  {-# TERMINATING #-}
  flip : Bool → Bool
  flip x with x
  ... | true = hidden
  ... | _    = local
    where
    import Agda.Builtin.Unit
    local : Bool
    local = b

postulate oracle : {A : Set} → Pair A

_ : Bool
_ = true
{-# TERMINATING #-}
mutual
  ping : Bool → Bool
  ping true = pong no
  ping _    = true

  pong : Bool → Bool
  pong true = ping no
  pong _    = no

on = true; off = no
