#pragma once

#include "fray/store/store.hpp"

// An entry of a list of matches, as JSON, for each kind of reader. None of them loads the match.
namespace fray::host {

std::string public_entry(const store::Listed& match);
// It tells no more than the player could learn by joining.
std::string own_entry(const store::Listed& match, const std::string& player);
std::string operators_entry(const store::Listed& match);

}  // namespace fray::host
