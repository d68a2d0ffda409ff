include(CMakeFindDependencyMacro)
find_dependency(hwy)
find_dependency(TBB)
