#include "fray/simulate/tune/model.hpp"

#include <algorithm>

namespace fray::simulate {
namespace {

// What is expected before any match, as standard deviations in logits. A slope is for an offset of 1.
constexpr double level_spread = 2.5;
constexpr double slope_spread = 3;
constexpr double rival_spread = 1.2;
constexpr double step_spread = 0.25;
// How far a hint is trusted: it shrinks, and may be off by a share of itself and by a fixed amount.
constexpr double hint_share = 0.8;
constexpr double hint_error_share = 0.4;
constexpr double hint_error = 0.7;
// A number that shows no slope may still have a threshold.
constexpr double hidden_slope = 2;

constexpr int most_improvements = 40;
constexpr double longest_step = 1.5;

double squared(double value) { return value * value; }

// The likeliest step from `line` for so many wins, by bisection.
double step_for(double line, double wins, double played) {
  double low = squared(step_spread) * (wins - played);
  double high = squared(step_spread) * wins;
  while (high - low > 1e-6) {
    const double step = (low + high) / 2;
    (step < squared(step_spread) * (wins - (played * rate_at(line + step))) ? low : high) = step;
  }
  return low;
}

Score score_in(const Scores& scores, const RateName& name) { return scores.contains(name) ? scores.at(name) : Score{}; }

}  // namespace

Model::Model(const Design& design) : design_(&design), centre_(design.present()) {
  for (std::size_t number = 0; number < design.varied.size(); ++number) add_unknown(slope_spread);
  for (const Contest& contest : design.contests) {
    Part& part = parts_.emplace_back(Part{add_unknown(level_spread)});
    for (std::size_t number = 0; number < design.varied.size(); ++number) {
      if (!design.affects(number, contest.fixture)) continue;
      const int side = design.side_of(number, contest);
      part.slopes.push_back({number, add_unknown(side == 0 ? slope_spread : rival_spread), side});
    }
  }
}

std::size_t Model::add_unknown(double spread) {
  priors_.push_back({0, squared(spread)});
  values_.push_back(0);
  return values_.size() - 1;
}

Model::Terms Model::terms_of(const Part& part, const Choice& choice) const {
  Terms terms{{part.level, 1}};
  for (const auto& [number, own_unknown, side] : part.slopes) {
    if (choice[number] == centre_[number]) continue;
    const Vector& offsets = design_->varied[number].offsets;
    const double offset = offsets[choice[number]] - offsets[centre_[number]];
    terms.emplace_back(own_unknown, offset);
    if (side != 0) terms.emplace_back(number, side * offset);
  }
  return terms;
}

// Changes that cancel out still lead away from the centre.
double Model::distance(const Part& part, const Choice& choice) const {
  double sum = 0;
  for (const auto& [number, own_unknown, side] : part.slopes) {
    const Vector& offsets = design_->varied[number].offsets;
    const double offset = offsets[choice[number]] - offsets[centre_[number]];
    sum += (squared(values_[own_unknown] + (side * values_[number])) + squared(hidden_slope)) * squared(offset);
  }
  return std::sqrt(sum);
}

double Model::on_line(const Terms& terms) const {
  double sum = 0;
  for (const auto& [unknown, factor] : terms) sum += values_[unknown] * factor;
  return sum;
}

void Model::take_samples(std::size_t contest, const Evidence& evidence, double reach) {
  const auto& [fixture, name] = design_->contests[contest];
  Part& part = parts_[contest];
  part.samples.clear();
  double all_undecided = 0;
  double all_played = 1;
  for (const auto& [where, scores] : evidence) {
    if (where.first != fixture) continue;
    const Score score = score_in(scores, name);
    const Score reverse = score_in(scores, {Subject::matchup, name.against, name.name});
    const bool is_pairing = !design_->fixtures[fixture].empty();
    const auto undecided = static_cast<double>(is_pairing ? score.played - score.wins - reverse.wins : 0);
    const double weight = 1 / squared(1 + squared(distance(part, where.second) / reach));
    const double played = weight * static_cast<double>(score.played);
    part.samples[where.second] = {terms_of(part, where.second),
                                  weight * (static_cast<double>(score.wins) + (undecided / 2)), played};
    all_undecided += weight * undecided;
    all_played += played;
  }
  part.undecided = all_undecided / all_played;
}

// One step of Newton's method. It gives the step's length.
double Model::improve(const std::vector<Sample*>& samples) {
  Matrix curvature(unknowns(), Vector(unknowns()));
  Vector pull(unknowns());
  for (std::size_t unknown = 0; unknown < unknowns(); ++unknown) {
    curvature[unknown][unknown] = 1 / priors_[unknown].variance;
    pull[unknown] = (priors_[unknown].mean - values_[unknown]) / priors_[unknown].variance;
  }
  for (Sample* sample : samples) {
    const double line = on_line(sample->terms);
    sample->step = step_for(line, sample->wins, sample->played);
    const double rate = rate_at(line + sample->step);
    const double information = sample->played * rate * (1 - rate);
    sample->trust_in_line = 1 / (1 + (squared(step_spread) * information));
    for (const auto& [unknown, factor] : sample->terms) {
      pull[unknown] += (sample->wins - (sample->played * rate)) * factor;
      for (const auto& [other, other_factor] : sample->terms)
        curvature[unknown][other] += information * sample->trust_in_line * factor * other_factor;
    }
  }
  precision_ = Cholesky(std::move(curvature));
  const Vector step = precision_.solve(pull);
  // Where every match is won, a full step would overshoot.
  double length = 0;
  for (const Sample* sample : samples) {
    double change = 0;
    for (const auto& [unknown, factor] : sample->terms) change += step[unknown] * factor;
    length = std::max(length, std::abs(change));
  }
  const double share = longest_step / std::max(length, longest_step);
  for (std::size_t unknown = 0; unknown < unknowns(); ++unknown) values_[unknown] += share * step[unknown];
  return length;
}

void Model::fit(const Evidence& evidence, const Choice& centre, double reach) {
  for (const Part& part : parts_) values_[part.level] = on_line(terms_of(part, centre));
  centre_ = centre;
  std::vector<Sample*> samples;
  for (std::size_t contest = 0; contest < parts_.size(); ++contest) {
    take_samples(contest, evidence, reach);
    for (auto& [choice, sample] : parts_[contest].samples) samples.push_back(&sample);
  }
  for (int tries = 0; tries < most_improvements; ++tries) {
    if (improve(samples) < 0.001) break;
  }
  covariance_.assign(unknowns(), Vector(unknowns()));
  for (std::size_t unknown = 0; unknown < unknowns(); ++unknown) {
    covariance_[unknown][unknown] = 1;
    covariance_[unknown] = precision_.solve(covariance_[unknown]);
  }
}

void Model::keep_slopes_as_hints() {
  for (std::size_t unknown = 0; unknown < unknowns(); ++unknown) {
    Estimate& prior = priors_[unknown];
    if (std::ranges::count(parts_, unknown, &Part::level) == 0) {
      const double doubt = std::min(covariance_[unknown][unknown] + squared(hint_error), prior.variance);
      prior = {hint_share * values_[unknown], doubt + squared(hint_error_share * values_[unknown])};
    }
    values_[unknown] = prior.mean;
  }
  for (Part& part : parts_) part.samples.clear();
  covariance_.clear();
}

Model Model::drawn(Vector draws) const {
  Model model = *this;
  draws = precision_.correlate(std::move(draws));
  for (std::size_t unknown = 0; unknown < unknowns(); ++unknown) model.values_[unknown] += draws[unknown];
  model.covariance_.clear();
  return model;
}

Estimate Model::estimate(int contest, const Choice& choice) const {
  const Part& part = parts_[contest];
  const Terms terms = terms_of(part, choice);
  const auto own = part.samples.find(design_->seen_from(design_->contests[contest].fixture, choice));
  const bool is_played = own != part.samples.end();
  const double mean = on_line(terms) + (is_played ? own->second.step : 0);
  if (covariance_.empty()) return {mean};
  double of_line = 0;
  for (const auto& [unknown, factor] : terms) {
    for (const auto& [other, other_factor] : terms) of_line += covariance_[unknown][other] * factor * other_factor;
  }
  const double trust = is_played ? own->second.trust_in_line : 1;
  return {mean, (squared(trust) * of_line) + (trust * squared(step_spread))};
}

}  // namespace fray::simulate
