// Applies PDLL that mlir-pdll has compiled to C++, as a compiler would. The recorder puts that C++ at the mark below.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

// PATTERNS

int main() {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::MLIRContext context(registry);
  context.allowUnregisteredDialects();
  context.loadAllAvailableDialects();

  auto module = mlir::parseSourceFile<mlir::ModuleOp>("-", &context);
  if (!module)
    return 1;
  mlir::RewritePatternSet patterns(&context);
  populateGeneratedPDLLPatterns(patterns);
  if (failed(mlir::applyPatternsGreedily(*module, std::move(patterns))))
    return 1;

  // mlir-opt's test pass leaves the IR in an outer module.
  mlir::OwningOpRef outer = mlir::ModuleOp::create(module->getLoc());
  outer->push_back(module.release());
  outer->print(llvm::outs());
  llvm::outs() << "\n";
}
