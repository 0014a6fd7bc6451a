" Copy to ~/.vim/compiler/ascend-lint.vim, then :compiler ascend-lint and :make
if exists('current_compiler')
  finish
endif
let current_compiler = 'ascend-lint'

CompilerSet makeprg=ascend-lint\ check\ --format\ concise
" The last pattern drops the summary.
CompilerSet errorformat=%f:%l:%c:\ %trror:\ %m,%f:%l:%c:\ %tarning:\ %m,ascend-lint:\ %m,%-G%.%#
