target_sources(kryopp-tests PRIVATE arrow_table_test.cpp)
