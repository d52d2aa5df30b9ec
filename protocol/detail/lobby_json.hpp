#pragma once

#include "fray/protocol/detail/json_fields.hpp"
#include "fray/protocol/messages.hpp"

namespace fray::protocol {

// Empty if the message is of another type.
std::optional<Notice> parse_notice(const nlohmann::json& in);

void from_json(const nlohmann::json& in, Player& it);

namespace message {

void from_json(const nlohmann::json& in, Ok& it);
void from_json(const nlohmann::json& in, Refused& it);
void from_json(const nlohmann::json& in, Clock& it);

}  // namespace message
}  // namespace fray::protocol
