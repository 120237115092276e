#pragma once

#include <memory>
#include <string>
#include <vector>

#include <kryopp/dynamic.hpp>

#include "profile/tally_skimmer.hpp"

namespace kryopp::detail {

/// Finds what Kryo would need for objects that came in Java serialization, by writing and tallying them.
class KryoTrial {
 public:
  KryoTrial(const Setup& setup, WorkQuota& expansion);
  KryoTrial(const KryoTrial&) = delete;
  KryoTrial& operator=(const KryoTrial&) = delete;

  /// `key` is null outside a shuffle. `place` is that of the record before.
  void add(const RecordPlace& place, const Record* key, const Record& value);
  /// Call it after a split's last record. The wait lets a very large record give up its memory first.
  void tally_written();
  KryoNeeds needs() const;

 private:
  void note(const Error& error);

  WorkQuota& expansion_;
  Setup setup_;
  ValueWriter writer_;
  ValueReader reader_;
  Record record_;
  Tally tally_;
  std::unique_ptr<Skimmer> skimmer_;
  std::vector<Loss> losses_;
  std::string problem_;
};

/// What a report says of records that cannot be written in some way.
std::string refusal_text(const Error& error);
std::string refusal_text(const Loss& loss);

}  // namespace kryopp::detail
