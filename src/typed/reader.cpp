#include <kryopp/reader.hpp>

namespace kryopp {

BasicReader::BasicReader(const Setup& setup, Bytes bytes)
    : state_(std::make_unique<detail::TypedReadState>(setup)) {
  open(bytes);
}

BasicReader::BasicReader(const Setup& setup, Source& source) : BasicReader(setup, Bytes()) { open(source); }

void BasicReader::open(Bytes bytes) {
  state_->open(bytes);
  state_->reset();
}

void BasicReader::open(Source& source) {
  open(Bytes());
  state_->input.reset(source);
}

}  // namespace kryopp
