# How a folder becomes a library.

set(SLICESIM_GENERATED ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${SLICESIM_GENERATED})

# Compiles the .proto files of the given folders into one library.
function(slicesim_protos target)
  list(TRANSFORM ARGN APPEND /*.proto OUTPUT_VARIABLE patterns)
  file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
  list(TRANSFORM protos REPLACE "(.+)\\.proto" "${SLICESIM_GENERATED}/\\1.pb.cc"
       OUTPUT_VARIABLE sources)
  list(TRANSFORM sources REPLACE "\\.cc$" ".h" OUTPUT_VARIABLE headers)
  add_custom_command(
    OUTPUT ${sources} ${headers}
    COMMAND protobuf::protoc -I . --cpp_out ${SLICESIM_GENERATED} ${protos}
    DEPENDS ${protos}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_library(${target} STATIC ${sources})
  # Generated files reuse the names of their statics, and none of them is on a hot path.
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${target} PRIVATE -O1)
  target_include_directories(${target} SYSTEM PUBLIC ${SLICESIM_GENERATED})
  target_link_libraries(${target} PUBLIC protobuf::libprotobuf)
endfunction()

# Builds each file of <folder>/data into the program: #include "<folder>/data.inc" expands to
# {"name", "contents"}, for every file, in the order of their names.
function(slicesim_embed_data folder)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/data/*)
  set(table "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME)
    file(READ ${file} contents)
    string(APPEND table "{\"${name}\", R\"embedded(${contents})embedded\"},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  file(WRITE ${SLICESIM_GENERATED}/${folder}/data.new "${table}")
  file(COPY_FILE ${SLICESIM_GENERATED}/${folder}/data.new ${SLICESIM_GENERATED}/${folder}/data.inc
       ONLY_IF_DIFFERENT)
endfunction()

# Makes the library slicesim_<last part of folder> from every source under the folder.
function(slicesim_layer folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
  slicesim_embed_data(${folder})
  add_library(slicesim_${name} STATIC ${sources})
  target_include_directories(slicesim_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(slicesim_${name} PUBLIC ${ARGN})
endfunction()
