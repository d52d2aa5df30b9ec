#pragma once

#include "fray/simulate/study.hpp"

// A study that has been played, in four forms. None holds a time or a path, so the same flags give the same bytes.
namespace fray::simulate {

std::string as_table(const Study& study);
std::string as_json(const Study& study);
std::string as_csv(const Study& study);
// One page that needs no other file, and runs no script.
std::string as_html(const Study& study);

}  // namespace fray::simulate
