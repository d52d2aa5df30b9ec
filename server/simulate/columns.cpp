#include "fray/simulate/columns.hpp"

#include <fmt/format.h>

namespace fray::simulate {
namespace {

// In a terminal's columns. Padding to a known width shows how much of it the text took.
std::size_t width_of(const std::string& text) {
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

}  // namespace

std::string lay_out(const std::vector<Row>& rows, std::size_t labels) {
  if (rows.size() < 2) return {};
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::string text = "\n";
  for (const Row& row : rows) {
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      const std::string padding(widths[column] - width_of(row[column]), ' ');
      text += (column < labels ? row[column] + padding : padding + row[column]) + "  ";
    }
    text += row.back();
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace fray::simulate
