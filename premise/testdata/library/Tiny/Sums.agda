module Tiny.Sums where

open import Tiny.Equality
open import Tiny.Nat

+-left-zero : ∀ n → zero + n ≡ n
+-left-zero n = refl

+-right-zero : ∀ n → n + zero ≡ n
+-right-zero zero    = refl
+-right-zero (suc n) = cong suc (+-right-zero n)

+-left-suc : ∀ m n → suc m + n ≡ suc (m + n)
+-left-suc m n = refl

+-right-suc : ∀ m n → m + suc n ≡ suc (m + n)
+-right-suc zero    n = refl
+-right-suc (suc m) n = cong suc (+-right-suc m n)

+-comm : ∀ m n → m + n ≡ n + m
+-comm zero    n = sym (+-right-zero n)
+-comm (suc m) n = trans (cong suc (+-comm m n)) (sym (+-right-suc n m))

+-assoc : ∀ l m n → (l + m) + n ≡ l + (m + n)
+-assoc zero    m n = refl
+-assoc (suc l) m n = cong suc (+-assoc l m n)

private
  secret : ∀ m n → m + n ≡ n + m
  secret = +-comm

left-unit : ∀ n → n ≡ zero + n
left-unit n = sym (+-left-zero n)

right-unit : ∀ n → n ≡ n + zero
right-unit n = sym (+-right-zero n)
