#pragma once

#include <set>

#include "fray/store/store.hpp"

// What an operator finds a match by. This is the one place where a store reads the host's texts, since its upgrade from
// version 1 has to.
namespace fray::store {

// The same for names that differ only in case, width or spaces.
std::string name_term(std::string_view name);

// From its players' ids, and its summary's names and outcome.
std::set<std::string> terms_of(const Listing& listing);
// A match must have them all. There are two at most, and the first is the rarer.
std::vector<std::string> terms_of(const Query& query);

// Gives a summary of version 1 the outcome in its match's result. What cannot be read stays as it is.
std::string with_outcome(const std::string& summary, const std::string& result);

}  // namespace fray::store
