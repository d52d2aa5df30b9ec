#include "fray/simulate/page/plots.hpp"

#include <fmt/format.h>

#include "fray/simulate/page/markup.hpp"
#include "fray/simulate/wording.hpp"
#include "fray/support/characters.hpp"

namespace fray::simulate {
namespace {

// Within a picture that is about as wide as a phone, so that its text keeps its size.
constexpr double left_edge = 40;
constexpr double right_edge = 300;
constexpr double top_edge = 10;
constexpr double bottom_edge = 150;
constexpr double letter_width = 7;

// From 0 to 1.
double x_of(double share) { return left_edge + (share * (right_edge - left_edge)); }
double y_of(double share) { return bottom_edge - (share * (bottom_edge - top_edge)); }

std::string picture(std::string_view label, std::string_view shapes) {
  return fmt::format(R"(<svg viewBox="0 0 310 172" role="img" aria-label="{}">{}</svg>)", escaped(label), shapes);
}

std::string level(double share, std::string_view label, std::string_view style = "rule") {
  return fmt::format(R"(<line class="{0}" x1="{1}" x2="{2}" y1="{3:.1f}" y2="{3:.1f}"/>)"
                     R"(<text x="{4}" y="{3:.1f}" dy="4" text-anchor="end">{5}</text>)",
                     style, left_edge, right_edge, y_of(share), left_edge - 5, label);
}

// It leaves out each label that would touch an earlier one.
class Axis {
 public:
  std::string label(double x, std::string_view text) {
    constexpr std::size_t longest = 12;
    const std::string cut =
        count_characters(text) > longest ? std::string(first_characters(text, longest - 1)) + "…" : std::string(text);
    const double half = letter_width * static_cast<double>(count_characters(cut)) / 2;
    x = std::min(x, right_edge + 10 - half);
    const auto touches = [&](const auto& other) { return x - half < other.second + 6 && x + half > other.first - 6; };
    if (std::ranges::any_of(taken_, touches)) return {};
    taken_.emplace_back(x - half, x + half);
    return fmt::format(R"(<text x="{:.1f}" y="167" text-anchor="middle">{}</text>)", x, escaped(cut));
  }

 private:
  std::vector<std::pair<double, double>> taken_;
};

struct CurvePoint {
  double x = 0;
  std::string label;
  Rate rate;
};

std::vector<CurvePoint> points_of(const Study& study, const RateName& name) {
  const Range& sweep = *study.sweep;
  std::vector<double> numbers = sweep.numbers;
  while (numbers.size() < sweep.values.size()) numbers.push_back(static_cast<double>(numbers.size()));
  const auto [least, most] = std::ranges::minmax(numbers);
  std::vector<CurvePoint> all;
  for (std::size_t index = 0; index < study.runs.size(); ++index) {
    const std::map<RateName, Score> scores = study.runs[index].summary.scores();
    if (!scores.contains(name)) continue;
    const double share = most > least ? (numbers[index] - least) / (most - least) : 0.5;
    // Of a formula, only the number that varies.
    const std::string label = sweep.before.empty() ? as_typed(sweep.values[index]) : fmt::to_string(numbers[index]);
    all.push_back({x_of(0.04 + (0.92 * share)), label, rate_of(scores.at(name))});
  }
  std::ranges::stable_sort(all, {}, &CurvePoint::x);
  return all;
}

}  // namespace

std::string sweep_curve(const Study& study, const RateName& name) {
  // Nothing lies between the values of a list of words.
  const bool is_joined = !study.sweep->numbers.empty() && study.runs.size() > 1;
  std::string line;
  std::string band;
  std::string marks;
  Axis axis;
  for (const auto& [x, label, rate] : points_of(study, name)) {
    line += fmt::format("{:.1f},{:.1f} ", x, y_of(rate.value));
    band = fmt::format("{0:.1f},{1:.1f} {2}{0:.1f},{3:.1f} ", x, y_of(rate.low), band, y_of(rate.high));
    if (!is_joined) {
      marks += fmt::format(R"(<rect class="blue faint" x="{:.1f}" y="{:.1f}" width="10" height="{:.1f}"/>)", x - 5,
                           y_of(rate.high), y_of(rate.low) - y_of(rate.high));
    }
    marks +=
        fmt::format(R"svg(<circle class="blue" cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}: {} ({})</title></circle>)svg",
                    x, y_of(rate.value), escaped(label), percent(rate.value), interval(rate)) +
        axis.label(x, label);
  }
  std::string shapes =
      level(0, "0%") + level(0.25, "") + level(0.5, "50%", "middle") + level(0.75, "") + level(1, "100%");
  if (is_joined)
    shapes +=
        fmt::format(R"(<polygon class="blue faint" points="{}"/><polyline class="curve" points="{}"/>)", band, line);
  return picture("Win rate of " + name.label() + " for each value", shapes + marks);
}

std::string histogram(const Spread& spread) {
  const std::int64_t most = std::ranges::max(spread.histogram, {}, &Bin::matches).matches;
  const double width = (right_edge - left_edge) / static_cast<double>(spread.histogram.size());
  std::string shapes = level(0, "0") + level(1, fmt::to_string(most));
  Axis axis;
  double x = left_edge;
  for (const Bin& bin : spread.histogram) {
    const double top = y_of(static_cast<double>(bin.matches) / static_cast<double>(most));
    shapes += fmt::format(
        R"(<rect class="blue" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{} to {}: {}</title></rect>)",
        x + 1, top, width - 2, bottom_edge - top, bin.from, bin.to, count_of_matches(bin.matches));
    shapes += axis.label(bin.from == bin.to ? x + (width / 2) : x, fmt::to_string(bin.from));
    x += width;
  }
  return picture(fmt::format("Matches by length, from {} to {}", spread.min, spread.max), shapes);
}

}  // namespace fray::simulate
