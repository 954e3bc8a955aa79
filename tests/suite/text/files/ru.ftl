title = Добро пожаловать
greeting = <gold>Ключ</gold> у игрока { $name }
coins = { $count ->
    [one] { $count } монета
    [few] { $count } монеты
   *[many] { $count } монет
}
sword = Меч
    .about = Острый
