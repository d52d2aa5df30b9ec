#pragma once

#include <string>

namespace fray::store::postgres {

// Also true of one that is mistyped, which must not be taken for a file's name, and shown.
bool is_url(const std::string& location);

// Such as "PostgreSQL at db:5432/fray", and never with the password. Throws StoreError if the URL is faulty.
std::string describe_url(const std::string& url);

}  // namespace fray::store::postgres
