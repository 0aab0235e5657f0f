" Make gq set text with justly. If justly fails, the text stays as it is.

function! Justly() abort
  if !empty(v:char) || mode() =~# '[iR]'
    return 1  " Vim itself wraps as you type
  endif
  let [first, last] = [v:lnum, v:lnum + v:count - 1]
  let command = 'justly -q -w ' . (&textwidth ? &textwidth : 72)
  let result = systemlist(command, getline(first, last) + [''])
  if v:shell_error
    echohl ErrorMsg | echomsg join(result[-1:]) | echohl None
  elseif result !=# getline(first, last)
    call append(last, result)
    call deletebufline('%', first, last)
  endif
  return 0
endfunction

set formatexpr=Justly()
