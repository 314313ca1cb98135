quatmap_test(qrad quatmap::qrad quatmap::qbsp quatmap::qvis)
add_dependencies(test_qrad qrad)
set_source_files_properties(reference.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
