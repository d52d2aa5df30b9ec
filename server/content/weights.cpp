#include "fray/content/weights.hpp"

#include <numeric>
#include <set>

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

struct RowOdds {
  bool fits(int floor) const { return floor >= min_floor && floor <= max_floor; }

  // In millionths, until all are reduced.
  std::int64_t weight = one_in_millionths;
  int min_floor = 0;
  int max_floor = engine::limits::endless;
};

class WeightReader {
 public:
  WeightReader(const Sheet& sheet, const engine::Pack& pack, engine::Sort sort)
      : sheet_(sheet),
        pack_(pack),
        sort_(sort),
        names_(*sheet.find_column(name_of(sort))),
        weights_(find_optional("weight")),
        min_floors_(find_optional("min_floor")),
        max_floors_(find_optional("max_floor")) {}

  engine::TableEntry entry_of(const CsvRow& row) const {
    if (sort_ == engine::Sort::actor) return {.actor = named_in(row, pack_.actors)};
    if (sort_ == engine::Sort::object) return {.object = named_in(row, pack_.objects)};
    return {.item = named_in(row, pack_.items)};
  }

  RowOdds odds_of(const CsvRow& row) const {
    RowOdds odds;
    odds.weight = weight_in(row).value_or(odds.weight);
    odds.min_floor = floor_in(row, min_floors_).value_or(odds.min_floor);
    odds.max_floor = floor_in(row, max_floors_).value_or(odds.max_floor);
    if (odds.max_floor < odds.min_floor) {
      sheet_.fail(row.number, *max_floors_, fmt::format("this is less than the row's min_floor, {}", odds.min_floor));
    }
    return odds;
  }

  // Only their ratios count, so 30% and 70% draw as 3 and 7 do. False if they are too many for one roll.
  bool reduce(std::vector<RowOdds>& all) const {
    std::int64_t divisor = 0;
    for (const RowOdds& odds : all) divisor = std::gcd(divisor, odds.weight);
    std::int64_t sum = 0;
    for (std::size_t row = 0; row < all.size(); ++row) {
      all[row].weight /= std::max<std::int64_t>(divisor, 1);
      sum += all[row].weight;
      if (sum <= limits::total_weight) continue;
      sheet_.fail(sheet_.rows[row].number, *weights_,
                  fmt::format("as whole numbers the weights add up to more than {}; round them", limits::total_weight));
      return false;
    }
    return true;
  }

 private:
  // Other columns are the author's own, so a slip in one of these would go unnoticed.
  std::optional<std::size_t> find_optional(std::string_view name) const {
    if (const std::optional<std::size_t> column = sheet_.find_column(name)) return column;
    for (std::size_t column = 0; column < sheet_.header.cells.size(); ++column) {
      const std::string header = loose_name(sheet_.header[column]);
      // Both floors' columns are near each other, and a slip is blamed once.
      const bool is_other_floor = name.ends_with("floor") && header.substr(0, 2) != name.substr(0, 2);
      if (is_other_floor || header.substr(0, 1) != name.substr(0, 1) || !is_near_miss(header, std::array{name}))
        continue;
      sheet_.fail(sheet_.header.number, column, unknown_name("column", sheet_.header[column], std::array{name}));
    }
    return {};
  }

  template <class Kind>
  const Kind* named_in(const CsvRow& row, const engine::Catalog<Kind>& catalog) const {
    const std::string name = on_one_line(row[names_]);
    const Kind* kind = engine::find_named(catalog, name);
    if (kind != nullptr) return kind;
    sheet_.fail(row.number, names_,
                name.empty() ? fmt::format("this row names no {}", name_of(sort_))
                             : unknown_name(name_of(sort_), name, Node::keys_of(catalog)));
    return nullptr;
  }

  std::optional<std::int64_t> weight_in(const CsvRow& row) const {
    if (!weights_ || row[*weights_].empty()) return {};
    const std::optional<CellNumber> number = sheet_.number_at(row, *weights_);
    if (number && number->millionths >= 0) return number->millionths / (number->is_percentage ? 100 : 1);
    sheet_.fail(row.number, *weights_, fmt::format("expected a weight of 0 or more, found {}", quote(row[*weights_])));
    return {};
  }

  std::optional<int> floor_in(const CsvRow& row, std::optional<std::size_t> column) const {
    if (!column || row[*column].empty()) return {};
    const std::optional<CellNumber> number = sheet_.number_at(row, *column);
    if (number && !number->is_percentage && number->millionths >= 0 && number->millionths % one_in_millionths == 0) {
      return static_cast<int>(std::min<std::int64_t>(number->millionths / one_in_millionths, engine::limits::endless));
    }
    sheet_.fail(row.number, *column, fmt::format("expected a floor, counted from 0, found {}", quote(row[*column])));
    return {};
  }

  const Sheet& sheet_;
  const engine::Pack& pack_;
  engine::Sort sort_;
  std::size_t names_;
  std::optional<std::size_t> weights_;
  std::optional<std::size_t> min_floors_;
  std::optional<std::size_t> max_floors_;
};

// A band starts wherever a row comes in or drops out.
std::vector<engine::TableBand> bands_of(const std::vector<RowOdds>& all) {
  std::set<int> starts;
  for (const RowOdds& odds : all) starts.insert({odds.min_floor, odds.max_floor + 1});
  std::vector<engine::TableBand> bands;
  for (const int floor : starts) {
    if (std::cmp_greater_equal(floor, limits::floors)) break;
    engine::TableBand& band = bands.emplace_back(engine::TableBand{.first_floor = floor});
    int sum = 0;
    for (const RowOdds& odds : all) {
      if (odds.fits(floor)) sum += static_cast<int>(odds.weight);
      band.running_weights.push_back(sum);
    }
  }
  return bands;
}

}  // namespace

std::vector<engine::Sort> sorts_named_by(const Sheet& sheet) {
  std::vector<engine::Sort> sorts;
  for (const engine::Sort sort : {engine::Sort::actor, engine::Sort::object, engine::Sort::item}) {
    if (sheet.find_column(name_of(sort))) sorts.push_back(sort);
  }
  return sorts;
}

void read_weights(const Sheet& sheet, const engine::Pack& pack, engine::Table& table) {
  const std::vector<engine::Sort> sorts = sorts_named_by(sheet);
  if (sorts.size() != 1) return;
  table.sort = sorts.front();
  const WeightReader reader(sheet, pack, sorts.front());
  std::vector<RowOdds> odds;
  for (const CsvRow& row : sheet.rows) {
    const engine::TableEntry& entry = table.entries.emplace_back(reader.entry_of(row));
    if (entry.item != nullptr && entry.item->instant) table.instant_item = entry.item;
    odds.push_back(reader.odds_of(row));
  }
  if (reader.reduce(odds)) table.bands = bands_of(odds);
}

}  // namespace fray::content
