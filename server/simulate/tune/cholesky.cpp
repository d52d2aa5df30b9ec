#include "fray/simulate/tune/cholesky.hpp"

#include <cmath>
#include <numeric>

namespace fray::simulate {
namespace {

double product_of_first(std::size_t count, const Vector& a, const Vector& b) {
  return std::inner_product(a.data(), a.data() + count, b.data(), 0.0);
}

}  // namespace

Cholesky::Cholesky(Matrix matrix) : lower_(std::move(matrix)) {
  for (std::size_t row = 0; row < lower_.size(); ++row) {
    for (std::size_t column = 0; column <= row; ++column) {
      const double rest = lower_[row][column] - product_of_first(column, lower_[row], lower_[column]);
      lower_[row][column] = row == column ? std::sqrt(rest) : rest / lower_[column][column];
    }
  }
}

Vector Cholesky::solve(Vector right_side) const {
  for (std::size_t row = 0; row < lower_.size(); ++row)
    right_side[row] = (right_side[row] - product_of_first(row, lower_[row], right_side)) / lower_[row][row];
  return correlate(std::move(right_side));
}

Vector Cholesky::correlate(Vector draws) const {
  for (std::size_t row = lower_.size(); row-- > 0;) {
    draws[row] /= lower_[row][row];
    for (std::size_t column = 0; column < row; ++column) draws[column] -= lower_[row][column] * draws[row];
  }
  return draws;
}

}  // namespace fray::simulate
