#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "fray/protocol/phrases/context.hpp"
#include "fray/protocol/phrases/english.hpp"

// Puts events into words by protocol/phrases.json, whose language docs/clients.md describes. A field's text is copied
// as it is and never read as a template, so whoever shows a sentence must escape it.
namespace fray::protocol::phrases {

// Empty if the event is silent for this reader, or unknown.
std::optional<Sentence> sentence_for(std::string_view event, const Context& context);

// `text` is a template, and may use the table's parts: "{@factor}".
std::string fill(std::string_view text, const Context& context);

}  // namespace fray::protocol::phrases
