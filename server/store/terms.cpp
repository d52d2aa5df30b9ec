#include "fray/store/terms.hpp"

#include <nlohmann/json.hpp>

#include "fray/store/limits.hpp"
#include "fray/unicode/unicode.hpp"

namespace fray::store {
namespace {

using nlohmann::ordered_json;

std::string outcome_term(std::string_view outcome) { return "outcome " + unicode::folded_case(outcome); }

void add_name(std::set<std::string>& terms, std::string_view name) {
  terms.insert(name_term(name));
  for (int words = 0; words < limits::searched_words_of_a_name && !name.empty(); ++words) {
    const std::string_view word = name.substr(0, std::min(name.find(' '), name.find("\u3000")));
    terms.insert(name_term(word));
    name = unicode::trimmed(name.substr(word.size()));
  }
}

}  // namespace

std::string name_term(std::string_view name) { return "name " + unicode::folded_case(unicode::plain_letters(name)); }

std::set<std::string> terms_of(const Listing& listing) {
  std::set<std::string> terms;
  for (const std::string& player : listing.players) terms.insert(name_term(player));
  try {
    const ordered_json summary = ordered_json::parse(listing.summary);
    for (const ordered_json& player : summary.at("players")) add_name(terms, player.value("name", ""));
    if (summary.contains("reason")) {
      terms.insert(outcome_term(summary.value("reason", "")));
      terms.insert(outcome_term(summary.value("winner", "draw")));
    }
  } catch (const ordered_json::exception&) {
    return terms;
  }
  return terms;
}

std::vector<std::string> terms_of(const Query& query) {
  std::vector<std::string> terms;
  if (!query.who.empty()) terms.push_back(name_term(query.who));
  if (!query.outcome.empty()) terms.push_back(outcome_term(query.outcome));
  return terms;
}

std::string with_outcome(const std::string& summary, const std::string& result) {
  if (result.empty()) return summary;
  try {
    ordered_json fields = ordered_json::parse(summary);
    const ordered_json outcome = ordered_json::parse(result);
    const ordered_json& winner = outcome.at("winner");
    if (!winner.is_null()) fields["winner"] = winner;
    fields["reason"] = outcome.at("reason");
    ordered_json& winning_seats = fields["winning_seats"] = ordered_json::array();
    for (const ordered_json& seat : outcome.at("seats")) {
      if (seat.at("team") == winner) winning_seats.push_back(seat.at("seat"));
    }
    return fields.dump();
  } catch (const ordered_json::exception&) {
    return summary;
  }
}

}  // namespace fray::store
