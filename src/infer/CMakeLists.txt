target_sources(kryopp-infer PRIVATE
  candidates.cpp
  class_names_held.cpp
  detect.cpp
  evidence.cpp
  own_serializers.cpp
  plausibility.cpp
  redis_replies.cpp
  trial.cpp
  verdict.cpp
  zero_header.cpp)
