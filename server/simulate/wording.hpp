#pragma once

#include "fray/simulate/study.hpp"

// What several reports say alike. A pack's names are as it gave them, so each report must make them safe.
namespace fray::simulate {

// `51.3%`, `48.2-54.4%`, `+2.5` and `-0.4 to +5.1`.
std::string percent(double rate);
std::string interval(const Rate& rate);
std::string points(double change);
std::string points_interval(const Rate& change);

// `team blue`, safe for a terminal.
std::string full_label(const RateName& name);
// `1 match`, `2 matches`.
std::string count_of_matches(std::int64_t matches);
// `search`, or by seat `search, basic`.
std::string names_of_bots(const Plan& plan);
// What the runs' differences are from.
std::string name_of_baseline(const Study& study);

// Whether another bot clearly moves some rate by ten points or more.
bool depends_on_bots(const Comparison& check);
// In a sentence or two.
std::string verdict_on_bots(const Study& study, const Run& run);

}  // namespace fray::simulate
