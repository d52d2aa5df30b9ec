#pragma once

#include <string>
#include <vector>

namespace fray::simulate {

using Row = std::vector<std::string>;

// A table for a terminal, after an empty line, or nothing if it has only its heading. The first `labels` columns and
// the last are set left, and the figures between them right.
std::string lay_out(const std::vector<Row>& rows, std::size_t labels);

}  // namespace fray::simulate
