#pragma once

#include <vector>

namespace fray::simulate {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

// Solves equations with a symmetric, positive definite matrix.
class Cholesky {
 public:
  explicit Cholesky(Matrix matrix = {});

  Vector solve(Vector right_side) const;
  // Turns independent standard normal draws into draws whose covariance is the matrix's inverse.
  Vector correlate(Vector draws) const;

 private:
  // Only its lower triangle counts.
  Matrix lower_;
};

}  // namespace fray::simulate
