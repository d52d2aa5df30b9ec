#pragma once

#include <compare>
#include <cstdint>
#include <memory>

namespace fray::engine {

// An exact fraction of any size. Only one that outgrows 64 bits takes memory.
class Number {
 public:
  Number() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a whole number is one.
  Number(std::int64_t whole) : top_(whole) {}
  // `bottom` is positive.
  Number(std::int64_t top, std::int64_t bottom) : top_(top), bottom_(bottom) {}

  bool is_zero() const { return !large_ && top_ == 0; }
  bool is_small() const { return !large_; }
  Number floor() const;
  // Rounded down, and then brought within the bounds.
  int within(int least, int most) const;

  friend Number operator+(const Number& a, const Number& b);
  friend Number operator*(const Number& a, const Number& b);
  // 0 if `b` is.
  friend Number operator/(const Number& a, const Number& b);
  friend Number operator-(const Number& a) { return a * -1; }
  friend Number operator-(const Number& a, const Number& b) { return a + -b; }
  friend std::strong_ordering operator<=>(const Number& a, const Number& b);
  friend bool operator==(const Number& a, const Number& b) { return std::is_eq(a <=> b); }

 private:
  struct Large;

  static Number from(Large large);
  Large enlarged() const;

  // Not in lowest terms. Neither counts while there is a `large_`.
  std::int64_t top_ = 0;
  std::int64_t bottom_ = 1;
  std::shared_ptr<const Large> large_;
};

}  // namespace fray::engine
