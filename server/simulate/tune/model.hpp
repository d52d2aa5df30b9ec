#pragma once

#include <cmath>

#include "fray/simulate/tune/cholesky.hpp"
#include "fray/simulate/tune/design.hpp"

namespace fray::simulate {

inline double logit(double rate) { return std::log(rate / (1 - rate)); }
inline double rate_at(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

// Of a logit.
struct Estimate {
  double mean = 0;
  double variance = 0;
};

// A Bayesian logistic regression. Each contest has a level, and a slope for each number that can affect it. A class's
// own number has one common slope, and a small correction for each rival, so all its pairings teach each other.
// A game has thresholds, as where 2 HP more survive a further blow, so each choice may also lie a step off that line.
// In a pairing, a match that neither class wins counts as half a win.
class Model {
 public:
  // It knows nothing yet. The design must outlive it.
  explicit Model(const Design& design);

  // A line is a fair picture only nearby, so matches count less the more their odds differ from those at `centre`.
  // Those that are `reach` logits away count a quarter.
  void fit(const Evidence& evidence, const Choice& centre, double reach);
  // Its slopes become the first guess for other bots, and all else is forgotten.
  void keep_slopes_as_hints();
  // One of the models that the evidence allows, taken as certain. It needs `unknowns()` standard normal draws.
  Model drawn(Vector draws) const;
  std::size_t unknowns() const { return values_.size(); }

  Estimate estimate(int contest, const Choice& choice) const;
  // The share of a pairing's matches that neither class wins.
  double undecided(int contest) const { return parts_[contest].undecided; }

 private:
  // The logit is the sum of some unknowns, each times a factor.
  using Terms = std::vector<std::pair<std::size_t, double>>;

  struct Slope {
    std::size_t number = 0;
    std::size_t own_unknown = 0;
    int side = 0;
  };
  // The matches of one choice.
  struct Sample {
    Terms terms;
    double wins = 0;
    double played = 0;
    // From the line, in logits.
    double step = 0;
    // The share of its estimate that rests on the line, and not on these matches.
    double trust_in_line = 1;
  };
  struct Part {
    std::size_t level = 0;
    std::vector<Slope> slopes;
    double undecided = 0;
    // By the choice as the contest's fixture sees it.
    std::map<Choice, Sample> samples;
  };

  std::size_t add_unknown(double spread);
  Terms terms_of(const Part& part, const Choice& choice) const;
  double distance(const Part& part, const Choice& choice) const;
  double on_line(const Terms& terms) const;
  void take_samples(std::size_t contest, const Evidence& evidence, double reach);
  double improve(const std::vector<Sample*>& samples);

  const Design* design_;
  std::vector<Part> parts_;
  Choice centre_;
  // By unknown. The common slopes come first, one for each number.
  std::vector<Estimate> priors_;
  Vector values_;
  // Empty if it is certain, or not fitted.
  Matrix covariance_;
  Cholesky precision_;
};

}  // namespace fray::simulate
