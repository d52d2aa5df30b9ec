#include "fray/engine/model/number.hpp"

#include <algorithm>
#include <limits>

#include <boost/multiprecision/cpp_int.hpp>

#include "fray/engine/model/geometry.hpp"

namespace fray::engine {
namespace {

using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

bool multiply(std::int64_t a, std::int64_t b, std::int64_t& product) { return !__builtin_mul_overflow(a, b, &product); }

bool fits(const Whole& whole) { return abs(whole) <= std::numeric_limits<std::int64_t>::max(); }

}  // namespace

struct Number::Large {
  Whole top;
  Whole bottom;
};

Number Number::from(Large large) {
  const Whole common = gcd(large.top, large.bottom) * large.bottom.sign();
  large = {large.top / common, large.bottom / common};
  if (fits(large.top) && fits(large.bottom))
    return {large.top.convert_to<std::int64_t>(), large.bottom.convert_to<std::int64_t>()};
  Number number;
  number.large_ = std::make_shared<Large>(std::move(large));
  return number;
}

Number::Large Number::enlarged() const { return large_ ? *large_ : Large{top_, bottom_}; }

Number Number::floor() const {
  if (!large_) return bottom_ == 1 ? top_ : floor_div(top_, bottom_);
  const auto& [top, bottom] = *large_;
  return from({(top / bottom) - (top % bottom < 0 ? 1 : 0), 1});
}

int Number::within(int least, int most) const {
  if (!large_) return static_cast<int>(std::clamp<std::int64_t>(floor_div(top_, bottom_), least, most));
  const Number whole = floor();
  if (!whole.large_) return static_cast<int>(std::clamp<std::int64_t>(whole.top_, least, most));
  return whole.large_->top < 0 ? least : most;
}

Number operator+(const Number& a, const Number& b) {
  Number sum;
  sum.bottom_ = a.bottom_;
  if (!a.large_ && !b.large_ && a.bottom_ == b.bottom_ && !__builtin_add_overflow(a.top_, b.top_, &sum.top_))
    return sum;
  std::int64_t left = 0;
  std::int64_t right = 0;
  if (!a.large_ && !b.large_ && multiply(a.top_, b.bottom_, left) && multiply(b.top_, a.bottom_, right) &&
      multiply(a.bottom_, b.bottom_, sum.bottom_) && !__builtin_add_overflow(left, right, &sum.top_))
    return sum;
  const Number::Large x = a.enlarged();
  const Number::Large y = b.enlarged();
  return Number::from({(x.top * y.bottom) + (y.top * x.bottom), x.bottom * y.bottom});
}

Number operator*(const Number& a, const Number& b) {
  Number product;
  if (!a.large_ && !b.large_ && multiply(a.top_, b.top_, product.top_) &&
      multiply(a.bottom_, b.bottom_, product.bottom_))
    return product;
  const Number::Large x = a.enlarged();
  const Number::Large y = b.enlarged();
  return Number::from({x.top * y.top, x.bottom * y.bottom});
}

Number operator/(const Number& a, const Number& b) {
  if (b.is_zero()) return 0;
  if (!b.large_ && b.top_ > 0) return a * Number(b.bottom_, b.top_);
  const Number::Large x = a.enlarged();
  const Number::Large y = b.enlarged();
  return Number::from({x.top * y.bottom, x.bottom * y.top});
}

std::strong_ordering operator<=>(const Number& a, const Number& b) {
  const Number difference = a - b;
  return (difference.large_ ? difference.large_->top.sign() : difference.top_) <=> 0;
}

}  // namespace fray::engine
