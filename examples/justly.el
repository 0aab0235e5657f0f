;;; justly.el --- Justify text with justly  -*- lexical-binding: t -*-

(defun justly-region (start end)
  "Justify the text from START to END at `fill-column'."
  (interactive "r")
  (let ((text (buffer-substring-no-properties start end))
        (width (number-to-string fill-column))
        (coding-system-for-read 'utf-8)
        (coding-system-for-write 'utf-8))
    (let ((result (with-temp-buffer
                    (unless (eq 0 (call-process-region text nil "justly" nil '(t nil) nil "-w" width))
                      (error "justly refused this text"))
                    (buffer-string))))
      (goto-char start)
      (delete-region start end)
      (insert result))))
